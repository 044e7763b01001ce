"""Every use of Streamlit's internals."""

from streamlit.runtime.scriptrunner import get_script_run_ctx


def release_uploaded_file(file_id: str) -> None:
    """Have Streamlit drop its copy of an upload, which it would keep until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
