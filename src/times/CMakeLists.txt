tfidf_layer(times USES support LINKS absl::time)
