tfidf_layer(
  output
  SOURCES channel.cpp
          column_sorter.cpp
          delimited.cpp
          dense.cpp
          escaper.cpp
          format_writer.cpp
          fractions.cpp
          jsonl.cpp
          listings.cpp
          mtx.cpp
          npz.cpp
          number.cpp
          output_file.cpp
          sink.cpp
          svmlight.cpp
          table.cpp
          table_printer.cpp
          text_fitter.cpp
          zip_writer.cpp
  LINKS tfidf_keys ICU::uc PkgConfig::Isal ZLIB::ZLIB)
