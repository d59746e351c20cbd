"""A Matplotlib backend that closes figures when Jupyter's does, and never draws them."""

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        pass

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        import matplotlib.pyplot as plt

        plt.close("all")


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager

    def draw_idle(self, *args: object, **kwargs: object) -> None:
        pass
