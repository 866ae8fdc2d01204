"""`python -m foldwise` runs the bundled command."""
from _foldwise_command import main

if __name__ == "__main__":
    main()
