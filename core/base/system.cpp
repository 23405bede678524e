#include "core/base/system.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <csignal>
#include <fstream>
#include <memory>

#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#include <malloc.h>
#endif
#ifndef _WIN32
#include <poll.h>
#include <sys/mman.h>
#endif

namespace plml {
namespace {

/// The number after `key` in a file, or without a key the file's first word.
std::optional<double> number_in(const Path& path, std::string_view key = {}) {
    std::ifstream file(path);
    std::string word;
    while (!key.empty() && file >> word && word != key) {
    }
    return file >> word ? parse_number(word) : std::nullopt;
}

/// Cached files count as used, but the system drops them before it kills anything.
double free_in_control_group(const Path& folder, bool version_2) {
    const auto limit = number_in(folder / (version_2 ? "memory.max" : "memory.limit_in_bytes"));
    const auto used = number_in(folder / (version_2 ? "memory.current" : "memory.usage_in_bytes"));
    double cached = 0;
    for (const std::string key : {"inactive_file", "active_file"})
        cached += number_in(folder / "memory.stat", version_2 ? key : "total_" + key).value_or(0);
    return std::max(0.0, limit.value_or(HUGE_VAL) - std::max(0.0, used.value_or(0) - cached));
}

[[noreturn]] void fail_to_read() {
    throw InputError("Cannot be read: " + std::generic_category().message(errno) + ".");
}

#ifdef _WIN32
int open_to_read(const Path& path) {
    if (path != "-") return _wopen(path.c_str(), O_RDONLY | O_BINARY);
    _setmode(STDIN_FILENO, O_BINARY);
    return dup(STDIN_FILENO);
}

bool becomes_readable(int /*descriptor*/) {
    return true;
}
#else
int open_to_read(const Path& path) {
    return path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

bool becomes_readable(int descriptor) {
    pollfd waiting{descriptor, POLLIN, 0};
    return poll(&waiting, 1, 50) > 0;
}
#endif

}  // namespace

void require_memory(double bytes, std::string_view work) {
    constexpr double gibibyte = 1 << 30;
    if (bytes < gibibyte / 16) return;
    if (const double available = free_bytes(); bytes > available) {
        throw InputError(fmt::format("{} needs about {:.1f} GiB of memory, and {:.1f} GiB is free.", work,
                                     bytes / gibibyte, available / gibibyte));
    }
}

double free_bytes(const Path& root) {
    double available = 1024 * number_in(root / "proc/meminfo", "MemAvailable:").value_or(HUGE_VAL);
#ifdef __EMSCRIPTEN__
    available = static_cast<double>(emscripten_get_heap_max() - mallinfo().uordblks);
#endif
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        // A line is number:controllers:path, and version 2 names no controller.
        const std::vector<std::string> parts = split(line, ':');
        const bool version_2 = parts.size() >= 3 && parts[1].empty();
        if (parts.size() < 3 || (!version_2 && std::ranges::count(split(parts[1], ','), "memory") == 0))
            continue;
        // Any group above this one may have the limit.
        Path folder = root / "sys/fs/cgroup" / parts[1];
        available = std::min(available, free_in_control_group(folder, version_2));
        for (const auto& name : Path(line.substr(parts[0].size() + parts[1].size() + 2)).relative_path())
            available = std::min(available, free_in_control_group(folder /= name, version_2));
    }
    return available;
}

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t huge_page = 2 << 20;
    if (std::align(huge_page, huge_page, block, bytes))
        madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

InputFile::InputFile(const Path& path) : descriptor_(open_to_read(path)) {
    if (descriptor_ < 0) fail_to_read();
}

InputFile::~InputFile() {
    close(descriptor_);
}

std::size_t InputFile::read_some(std::span<char> buffer, const Control& control) const {
    for (;;) {
        control.check();
        if (!becomes_readable(descriptor_)) continue;
        const auto count = read(descriptor_, buffer.data(), buffer.size());
        if (count >= 0) return count;
        if (errno != EINTR && errno != EAGAIN) fail_to_read();
    }
}

bool can_write(const Path& path) {
#ifdef _WIN32
    return _waccess(path.c_str(), W_OK) == 0;
#else
    return access(path.c_str(), W_OK) == 0;
#endif
}

bool sync_to_disk(const Path& path) {
#ifdef _WIN32
    const int descriptor = _wopen(path.c_str(), O_WRONLY);
    const bool synced = _commit(descriptor) == 0;
#else
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL;
#endif
    return close(descriptor) == 0 && synced;
}

void round_as_other_threads_do() {
#ifdef __MINGW32__
    _fpreset();
#endif
}

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool may_have_a_display() {
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value;
    });
#endif
}

void catch_signals(void (*handler)(int)) {
#ifdef _WIN32
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
#else
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
#endif
}

}  // namespace plml
