"""Totals an uploaded card statement."""

import csv

import streamlit as st

st.title("Import")
statement = st.file_uploader("Card statement", type="csv")
if statement:
    rows = list(csv.DictReader(statement.getvalue().decode().splitlines()))
    st.success(f"Read {len(rows)} payments worth ${sum(int(row['amount']) for row in rows)}")
else:
    st.info("No statement yet")
