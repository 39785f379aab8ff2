"""Where the command starts, installed or as `python -m pegsight`."""


def main() -> None:
    try:  # on a small computer the imports take long enough for a Ctrl-C to fall among them
        from pegsight import cli

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":  # worker processes import this module too
    main()
