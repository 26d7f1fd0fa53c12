# Bytes to batches of records.
tfidf_layer(
  input
  SOURCES bytes.cpp codecs.cpp decompress.cpp emitter.cpp field_values.cpp file_queue.cpp
          json.cpp json_documents.cpp json_loader.cpp json_paths.cpp json_repair.cpp
          json_scanner.cpp ledger.cpp lines.cpp packers.cpp plan.cpp read_ahead.cpp reader.cpp
          record_cutter.cpp source.cpp table.cpp table_header.cpp table_row.cpp transcode.cpp
          tweet_time.cpp tweets.cpp window.cpp
  LINKS tfidf_support simdjson::simdjson PkgConfig::Isal PkgConfig::Zstd LibLZMA::LibLZMA
        BZip2::BZip2)
