"""What is kept between runs: one SQLite database in the data folder."""
