// The steps that one thread must do alone, with nothing else to do. No number of cores can carry a
// stream faster. Another process holds the far end of each pipe.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "corpus.hpp"
#include "input/reader.hpp"
#include "output/io/output_file.hpp"
#include "support/size.hpp"

namespace tfidf::bench {
namespace {

struct ClosePipe {
  void operator()(std::FILE* pipe) const { pclose(pipe); }
};
using ShellPipe = std::unique_ptr<std::FILE, ClosePipe>;

/// The command finds the corpus at "$CORPUS", which spares us quoting its name.
ShellPipe start_shell(const char* command, const char* mode) {
  setenv("CORPUS", corpus().path.c_str(), 1);
  ShellPipe pipe(popen(command, mode));
  if (!pipe) fail("cannot run {}", command);
  return pipe;
}

std::string path_of(const ShellPipe& pipe) {
  return fmt::format("/dev/fd/{}", fileno(pipe.get()));
}

/// Cuts the input into batches. Parsing them is parallel work, and is left out.
void cut_into_batches(const std::string& path) {
  Reader reader({{std::vector{path}, {.format = Format::lines}}}, {},
                {mebibyte, gibibyte, 64 * mebibyte, 2}, [](std::string_view /*warning*/) {});
  RawBatch batch;
  while (reader.cut(batch) != Cut::end) benchmark::DoNotOptimize(batch.size());
}

void ceiling_read_pipe(benchmark::State& state) {
  while (state.KeepRunning()) cut_into_batches(path_of(start_shell(R"(cat "$CORPUS")", "r")));
  state.SetBytesProcessed(state.iterations() * corpus().text.size());
}

void ceiling_write_pipe(benchmark::State& state) {
  // Each batch is written while it is still in the processor's cache.
  const std::string_view batch = corpus().text.view().substr(0, mebibyte);
  const ShellPipe pipe = start_shell("cat >/dev/null", "w");
  OutputFile output(path_of(pipe), "-o");
  while (state.KeepRunning()) output.write(batch);
  state.SetBytesProcessed(state.iterations() * batch.size());
}

void ceiling_decompress(benchmark::State& state, std::string_view compressor) {
  const auto packed = std::filesystem::temp_directory_path() / fmt::format("ceiling-{}", getpid());
  setenv("PACKED", packed.c_str(), 1);
  start_shell(fmt::format(R"({} <"$CORPUS" >"$PACKED")", compressor).c_str(), "r");
  while (state.KeepRunning()) cut_into_batches(packed);
  std::filesystem::remove(packed);
  state.SetBytesProcessed(state.iterations() * corpus().text.size());
}

BENCHMARK(ceiling_read_pipe)->UseRealTime();
BENCHMARK(ceiling_write_pipe)->UseRealTime();
BENCHMARK_CAPTURE(ceiling_decompress, gzip, "gzip")->UseRealTime()->Iterations(5);
BENCHMARK_CAPTURE(ceiling_decompress, zstd, "zstd")->UseRealTime()->Iterations(5);

}  // namespace
}  // namespace tfidf::bench
