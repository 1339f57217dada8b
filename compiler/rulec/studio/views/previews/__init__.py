"""What the Page, PDF and Panels tabs share."""
