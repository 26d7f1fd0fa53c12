# Writes report_assets.inc, which holds the report's style sheet and script as C++ constants. Each
# comes with the hash by which the page's Content-Security-Policy allows it and nothing else.

function(tfidf_hex_to_base64 result hex)
  set(alphabet ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  set(base64 "")
  # Three hex digits make two characters. The 64 digits of a SHA-256 make 43, and one of padding.
  foreach(at RANGE 0 63 3)
    string(SUBSTRING "${hex}00" ${at} 3 digits)
    foreach(part "/ 64" "% 64")
      math(EXPR index "0x${digits} ${part}")
      string(SUBSTRING ${alphabet} ${index} 1 character)
      string(APPEND base64 ${character})
    endforeach()
  endforeach()
  string(SUBSTRING ${base64} 0 43 base64)
  set(${result} "${base64}=" PARENT_SCOPE)
endfunction()

set(constants "")
foreach(kind css js)
  set(path ${CMAKE_CURRENT_LIST_DIR}/report.${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} source)
  string(SHA256 hex "${source}")
  tfidf_hex_to_base64(hash ${hex})
  string(APPEND constants
         "constexpr std::string_view report_${kind} = R\"asset(${source})asset\";\n"
         "constexpr std::string_view report_${kind}_sha256 = \"${hash}\";\n")
endforeach()
file(CONFIGURE OUTPUT report_assets.inc CONTENT "@constants@" @ONLY)
