# Bytes to batches of records.
