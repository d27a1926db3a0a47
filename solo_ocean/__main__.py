"""Where the program starts."""

import gc


def main() -> None:
    gc.set_threshold(50_000)  # Imports make many objects and no garbage, and looking for it slows the start.
    from solo_ocean import cli

    cli.main()


if __name__ == "__main__":
    main()
