"""Pictures of odds."""
