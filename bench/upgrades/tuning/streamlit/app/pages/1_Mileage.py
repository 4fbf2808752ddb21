"""Works out what a journey is worth."""

import streamlit as st

CENTS_PER_MILE = {"Car": 45, "Motorcycle": 24, "Bicycle": 20}

st.title("Mileage")
vehicle = st.radio("Vehicle", list(CENTS_PER_MILE))
miles = st.slider("Miles", 0, 200, 100, step=10)
legs = 2 if st.checkbox("Return journey") else 1
st.metric("Allowance", f"${CENTS_PER_MILE[vehicle] * miles * legs / 100:.2f}")
