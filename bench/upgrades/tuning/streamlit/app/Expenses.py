"""A small expense tracker. Each browser session starts from the same four expenses."""

import streamlit as st

CATEGORIES = ["Travel", "Meals", "Equipment"]
SEED = [
    ("Train to Leeds", "Travel", 80, True),
    ("Team lunch", "Meals", 120, False),
    ("Monitor", "Equipment", 300, True),
    ("Airport taxi", "Travel", 45, False),
]
COLUMNS = ("Description", "Category", "Amount", "Approved")

st.set_page_config(page_title="Expenses")
if "expenses" not in st.session_state:
    st.session_state.expenses = [dict(zip(COLUMNS, row, strict=True)) for row in SEED]

st.sidebar.header("Filters")
search = st.sidebar.text_input("Search")
categories = st.sidebar.multiselect("Categories", CATEGORIES, CATEGORIES)
approved_only = st.sidebar.checkbox("Approved only")

st.title("Expenses")
summary = st.container()
list_tab, add_tab = st.tabs(["List", "New expense"])

with add_tab, st.form("add"):
    description = st.text_input("Description")
    category = st.selectbox("Category", CATEGORIES)
    amount = st.number_input("Amount", min_value=0, value=10, step=5)
    if st.form_submit_button("Add expense"):
        if description:
            row = (description, category, amount, False)
            st.session_state.expenses.append(dict(zip(COLUMNS, row, strict=True)))
            st.success(f"Added {description} to {category}")
        else:
            st.error("A description is required")

with list_tab:
    table = st.container()
    with st.expander("Bulk actions"):
        if st.button("Remove unapproved"):
            st.session_state.expenses = [e for e in st.session_state.expenses if e["Approved"]]

shown = [
    e
    for e in st.session_state.expenses
    if search.lower() in e["Description"].lower()
    and e["Category"] in categories
    and (e["Approved"] or not approved_only)
]
if shown:
    table.table(shown)
else:
    table.info("No expenses match")
left, right = summary.columns(2)
left.metric("Claims", len(shown))
right.metric("Total", f"${sum(e['Amount'] for e in shown)}")
