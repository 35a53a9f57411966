"""The SQLite database: all SQL, and the migrations."""
