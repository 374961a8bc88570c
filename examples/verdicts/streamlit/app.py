"""A tea room's back office on Streamlit, with defects that can be switched on.

The header X-Defect names the defect, and ?page= the page. All state is in the
Streamlit session, so one server can run many trials at once.
"""

import time
from collections.abc import Callable

import streamlit as st

PRODUCTS: list[str] = ["Kettle", "Strainer", "Teapot", "Tea towel"]
state = st.session_state


def has(defect: str) -> bool:
    return st.context.headers.get("X-Defect") == defect


def query_database() -> None:
    time.sleep(0.6)


def register() -> None:
    with st.form("supplier"):
        name = st.text_input("Name")
        city = st.text_input("City")
        if not st.form_submit_button("Register"):
            return
    st.success(f"Registered {name} of {'' if has('city-lost') else city}")
    query_database()
    if has("register-crashes"):
        raise KeyError("supplier_id")


def notes() -> None:
    if not st.text_input("Note") or state.pop("wiped", False):
        return
    query_database()
    if has("note-fails"):
        st.error("Could not save the note")
    if has("note-error-wiped"):
        st.error("Could not save the note")
        query_database()
        state.wiped = True
        st.rerun()


def search(products: list[str]) -> list[str]:
    query = st.text_input("Search").lower()
    if has("search-stale"):
        query, state.last_query = state.get("last_query", ""), query
    if not query:
        return products
    query_database()
    found = [name for name in products if query in name.lower()]
    return found[1:] if has("search-loses") else found


def stock() -> None:
    products: list[str] = state.setdefault("products", list(PRODUCTS))

    def delete(name: str) -> None:
        products.remove(name)
        state.deleted = name

    for name in search(products):
        label, action = st.columns(2)
        label.write(name)
        action.button("Delete", key=name, on_click=delete, args=(name,))
    deleted = state.pop("deleted", None)
    st.caption(f"{len(products)} in stock")
    if deleted:
        st.success(f"Deleted {deleted}")
        query_database()
        if has("delete-rolled-back"):
            state.products = list(PRODUCTS)
            st.rerun()


def prices() -> None:
    if not st.button("Import prices"):
        return
    progress = st.progress(0)
    for batch in range(1, 4):
        query_database()
        progress.progress(batch / 3)
        if has("import-hangs"):
            time.sleep(600)
    progress.empty()
    if has("import-fails"):
        st.error("Import failed")
    else:
        st.success("Imported 3 batches")


def reminders() -> None:
    if not st.button("Send reminder"):
        return
    if not has("toast-missing"):
        st.toast("Reminder sent")
    query_database()
    if has("reminder-bounces"):
        st.toast("Reminder bounced")


def hours() -> None:
    if state.pop("refused", False):
        state.sundays = False
    if st.checkbox("Open on Sundays", key="sundays"):
        query_database()
        if has("tick-rolled-back"):
            state.refused = True
            st.rerun()


PAGES: dict[str, Callable[[], None]] = {
    page.__name__: page for page in (register, notes, stock, prices, reminders, hours)
}

st.title("Tea room")
PAGES[st.query_params.get("page", "stock")]()
