"""Mail that waits under the home for a bus that is away."""
