"""What `install.sh --manifest` does before and after it installs the libraries."""
