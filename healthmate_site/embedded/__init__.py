"""PostgreSQL and Valkey for machines that have neither, shared by every command that uses a data folder."""
