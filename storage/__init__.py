"""Writing files so that nothing is lost, and reading them within limits. It knows no format of ours."""
