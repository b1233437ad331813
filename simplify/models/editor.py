"""What the editor stores."""

__all__: list[str] = []
