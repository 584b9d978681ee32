"""What stands behind the Seasons page. Every season that it shows is a book on the shelf."""
