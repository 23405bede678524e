#include "core/storage/files.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>
#include <random>
#include <system_error>

namespace plml {
namespace {

void require_file_size(std::uintmax_t size) {
    if (size > limits::file_bytes) throw InputError("The file is larger than the limit of 4 GiB.");
}

std::string write_failure(const Path& path, int error = errno) {
    return fmt::format("Cannot write {}: {}.", shown_name(path), std::generic_category().message(error));
}

/// Writes beside the file, and takes its place only when told to. Devices, pipes and open streams cannot be
/// replaced, and are written to directly.
class Output {
public:
    explicit Output(const Path& path) : path_(path) {
        namespace fs = std::filesystem;
        if (path == "-") throw InputError("Cannot write this to standard output. Name a file.");
        std::error_code absent;
        const fs::file_status status = fs::status(path, absent);
        if (fs::is_directory(status)) throw InputError(write_failure(path, EISDIR));
        if (fs::exists(status) && !can_write(path)) throw InputError(write_failure(path));
        const std::string name = path_text(path);
        if (fs::is_other(status) || name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
            name.starts_with("/proc/self/fd/"))
            return;

        target_ = fs::exists(status) ? fs::canonical(path) : path;
        draft_ = target_.parent_path() / fmt::format(".plml-{:08x}", std::random_device()());
        open(draft_);
        if (fs::exists(status)) fs::permissions(draft_, status.permissions(), absent);
    }
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() {
        file_.close();
        std::error_code gone;
        std::filesystem::remove(draft_, gone);
    }

    bool replaces() const { return !draft_.empty(); }

    void write(std::string_view bytes) {
        if (!file_.is_open()) open(path_);
        if (!(file_ << bytes).flush()) throw std::runtime_error(write_failure(path_));
    }

    void commit() {
        file_.close();
        if (!replaces()) return;
        if (!file_ || !sync_to_disk(draft_)) throw std::runtime_error(write_failure(path_));
        std::error_code error;
        std::filesystem::rename(draft_, target_, error);
        if (error) throw std::runtime_error(write_failure(path_, error.value()));
    }

private:
    void open(const Path& path) {
        file_.open(path, std::ios::binary | std::ios::app);
        if (!file_) throw InputError(write_failure(path_));
    }

    Path path_;
    Path target_;
    Path draft_;
    std::ofstream file_;
};

}  // namespace

std::string read_file(const Path& path, const Control& control) {
    const InputFile input(path);
    std::error_code unknown;
    std::uintmax_t expected = std::filesystem::file_size(path, unknown);
    if (unknown) expected = 0;
    require_file_size(expected);
    require_memory(static_cast<double>(expected), "Reading the file");

    std::string bytes;
    bytes.reserve(expected);
    prefer_huge_pages(bytes.data(), expected);
    // Some AMD processors copy four times as slowly between nearly the same places of two pages, and both the
    // file and a large string begin near a page's start.
    struct alignas(4096) Pages {
        std::array<char, 2048> skipped;
        std::array<char, 1 << 18> buffer;
    };
    const auto pages = std::make_unique<Pages>();
    while (const std::size_t count = input.read_some(pages->buffer, control)) {
        require_file_size(bytes.size() + count);
        bytes.append(pages->buffer.data(), count);
        control.report("Reading",
                       expected > 0 ? static_cast<double>(bytes.size()) / static_cast<double>(expected) : 0);
    }
    return bytes;
}

void write_file(const Path& path, const std::function<void(const Sink&)>& produce) {
    Output output(path);
    produce([&](std::string_view bytes) { output.write(bytes); });
    output.commit();
}

void write_file(const Path& path, std::string_view content) {
    write_file(path, [&](const Sink& sink) { sink(content); });
}

std::string shown_name(const Path& path) {
    return path == "-" ? "standard input" : printable(path_text(path));
}

void blaming_file(const Path& path, const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        throw InputError(failure_message(error).after(shown_name(path) + ": "));
    }
}

Path folder_of(const Path& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored).lexically_normal().parent_path();
}

std::uint32_t crc_of(std::string_view bytes, std::uint32_t so_far) {
    return crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string checksum_of(std::string_view bytes) {
    constexpr std::ptrdiff_t part = 8 << 20;
    if (!has_threads) return fmt::format("{}:{:08x}", bytes.size(), crc_of(bytes));
    std::vector<std::uint32_t> parts(block_count(std::ssize(bytes), part));
    parallel_blocks(std::ssize(bytes), part, [&](auto begin, auto end) {
        parts[begin / part] = crc_of(bytes.substr(begin, end - begin));
    });
    uLong crc = 0;
    for (std::ptrdiff_t i = 0; i < std::ssize(parts); ++i)
        crc =
            crc32_combine(crc, parts[i], static_cast<z_off_t>(std::min(part, std::ssize(bytes) - i * part)));
    return fmt::format("{}:{:08x}", bytes.size(), crc);
}

void require_writable(const Path& path) {
    // A full disk still lets a file be made.
    if (Output output(path); output.replaces()) output.write(" ");
}

void require_separate(const std::vector<Path>& outputs, std::vector<Path> inputs) {
    namespace fs = std::filesystem;
    std::error_code absent;
    const auto real = [&](const Path& path) {
        return fs::weakly_canonical(fs::absolute(path, absent), absent);
    };
    const auto given = std::ssize(inputs);
    for (const Path& output : outputs) {
        if (output.empty() || output == "-" || fs::is_other(output, absent)) continue;
        const auto clash = std::ranges::find_if(inputs, [&](const Path& other) {
            return !other.empty() && (fs::equivalent(output, other, absent) ||
                                      (!real(output).empty() && real(output) == real(other)));
        });
        if (clash != inputs.end())
            throw InputError(fmt::format("Writing {} would replace {}. Choose another name.",
                                         shown_name(output),
                                         clash - inputs.begin() < given ? "an input" : "another output"));
        inputs.push_back(output);
    }
}

void require_writable_folder(const Path& folder) {
    std::error_code ignored;
    Path existing = std::filesystem::absolute(folder, ignored);
    while (!std::filesystem::exists(existing, ignored) && existing != existing.parent_path())
        existing = existing.parent_path();
    if (!can_write(existing / ""))
        throw InputError(fmt::format("Cannot write in {}: {}.", shown_name(folder),
                                     std::generic_category().message(errno)));
}

}  // namespace plml
