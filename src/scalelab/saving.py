"""What changes in a notebook as it is saved."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Drop each widget that has a picture to stand in: reopened, it would show an error."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Jupyter Server's `pre_save_hook`."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])
        for cell in model["content"].get("cells", []):
            # The next class must not see the answers that this one unfolded.
            if "reveal" in cell.get("metadata", {}).get("tags", ()):
                cell["metadata"]["jp-MarkdownHeadingCollapsed"] = True
