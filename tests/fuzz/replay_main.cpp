// Runs the fuzz target once on each file, so that past findings stay fixed without a fuzzer.
#include "core/storage/files.h"

#include <cstdint>
#include <cstdio>

// libFuzzer's name, which the linter also sees in the other file.
// NOLINTNEXTLINE(readability-identifier-naming, readability-redundant-declaration)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        std::puts(argv[i]);
        const std::string bytes = plml::read_file(argv[i]);
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
    return argc > 1 ? 0 : 1;
}
