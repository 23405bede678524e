#pragma once

#include "core/base/control.h"

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace plml {

namespace limits {
inline constexpr std::int64_t rows = 5'000'000;
inline constexpr std::int64_t columns = 20'000;
inline constexpr std::int64_t classes = 1'000;
inline constexpr std::int64_t file_bytes = std::int64_t{4} << 30;
inline constexpr std::int64_t cell_bytes = std::int64_t{1} << 20;
inline constexpr std::int64_t model_dimensions = 512;
}  // namespace limits

/// Throws InputError if `bytes` is more than the machine has free. `work` starts the message.
void require_memory(double bytes, std::string_view work);

// All that differs between operating systems.

#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

using Path = std::filesystem::path;

/// Text is UTF-8 everywhere, which Windows would not assume.
inline Path path_named(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

inline std::string path_text(const Path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// What this process may still take, within its container's limit. Infinite if the system does not say. Linux
/// says it in files below `root`.
double free_bytes(const Path& root = "/");

/// For a large block that is about to be filled for the first time, which then takes a third as long.
void prefer_huge_pages(void* block, std::size_t bytes);

/// Reads a file, or standard input for "-". Throws InputError.
class InputFile {
public:
    explicit InputFile(const Path& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// Gives the count, which is 0 at the end. Except on Windows, a silent pipe cannot keep it from being
    /// cancelled.
    std::size_t read_some(std::span<char> buffer, const Control& control) const;

private:
    int descriptor_;
};

/// Whether a file or a folder may be written. If not, `errno` says why.
bool can_write(const Path& path);

/// Waits until the file would outlast a power cut. False if that fails.
bool sync_to_disk(const Path& path);

/// MinGW's exp uses the x87 unit, which is less precise on a new thread than on the first.
void round_as_other_threads_do();

bool errors_go_to_a_terminal();

/// False if the system is known to have no place for a window.
bool may_have_a_display();

/// Has the first Ctrl-C, or request to terminate, call `handler`. Also turns a closed pipe and a file that is
/// too large into failed writes, which unwind and remove any temporary file.
void catch_signals(void (*handler)(int));

}  // namespace plml
