"""What the API returns. Each result holds plain data, and is the command's JSON."""
