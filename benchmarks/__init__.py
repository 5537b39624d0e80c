"""Speed and memory, measured. `docs/performance.md` has the command and the figures."""
