#include "analyses/clusters/cluster_table.hpp"

#include <vector>

#include "helpers/catch.hpp"

namespace tfidf::testing {

TEST_CASE("a document is multiplied with any number of clusters") {
  const std::vector<Coordinate> document{{2, 0.5F}, {0, 4}};
  for (std::size_t clusters = 1; clusters <= 100; ++clusters) {
    ClusterTable table(3, clusters);
    std::vector<float> expected(table.stride());
    for (std::size_t cluster = 0; cluster < clusters; ++cluster) {
      const auto number = static_cast<float>(cluster);
      table.at(0, cluster) = number;
      table.at(1, cluster) = 1000;
      table.at(2, cluster) = 2;
      expected[cluster] = 4 * number + 1;
    }
    std::vector<float> products(table.stride(), -1);
    table.multiply(document, products.data());
    CHECK(products == expected);
  }
}

}  // namespace tfidf::testing
