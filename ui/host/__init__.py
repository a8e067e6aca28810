"""The app as Streamlit serves it. No other package imports Streamlit."""
