#include "core/io/files.h"

#include "core/base/limits.h"
#include "core/base/system.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <zlib.h>

#include <QFile>
#include <QSaveFile>
#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace plml {
namespace {

void require_file_size(std::uintmax_t size) {
    if (size > limits::file_bytes) throw InputError("The file is larger than the limit of 4 GiB.");
}

bool names_a_stream(const std::string& path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           path.starts_with("/proc/self/fd/");
}

/// Devices, pipes and open streams cannot be replaced, only written to.
std::unique_ptr<QFileDevice> output_device(const std::string& path) {
    const QString name = QFile::decodeName(path.c_str());
    if (path == "-") throw InputError("Cannot write this to standard output. Name a file.");
    // Qt would write under another name.
    if (QFile::encodeName(name).toStdString() != path)
        throw InputError(
            fmt::format("Cannot write {}: its name is not UTF-8.", printable(name.toStdString())));
    std::error_code ignored;
    if (names_a_stream(path) || std::filesystem::is_other(path, ignored))
        return std::make_unique<QFile>(name);
    return std::make_unique<QSaveFile>(name);
}

/// Qt forgets the system's reason when its buffer cannot be written, so `errno` is asked first.
std::string write_failure(const std::string& path, const QFileDevice& file) {
    const std::string reason =
        errno != 0 ? std::generic_category().message(errno) : file.errorString().toStdString();
    return fmt::format("Cannot write {}: {}.", printable(path), reason);
}

void open_for_writing(QFileDevice& file, const std::string& path) {
    if (!file.open(names_a_stream(path) ? QIODevice::Append : QIODevice::WriteOnly))
        throw InputError(
            fmt::format("Cannot write {}: {}.", printable(path), file.errorString().toStdString()));
}

}  // namespace

std::string read_file(const std::string& path, const Control& control) {
    const InputFile input(path);
    std::error_code unknown;
    std::uintmax_t expected = std::filesystem::file_size(path, unknown);
    if (unknown) expected = 0;
    require_file_size(expected);
    require_memory(static_cast<double>(expected), "Reading the file");

    std::string bytes;
    bytes.reserve(expected);
    std::string buffer(std::size_t{1} << 18, '\0');
    while (const std::size_t count = input.read_some(buffer, control)) {
        require_file_size(bytes.size() + count);
        bytes.append(buffer, 0, count);
        control.report("Reading",
                       expected > 0 ? static_cast<double>(bytes.size()) / static_cast<double>(expected) : 0);
    }
    return bytes;
}

void write_file(const std::string& path, const std::function<void(const Sink&)>& produce) {
    const auto file = output_device(path);
    open_for_writing(*file, path);
    produce([&](std::string_view bytes) {
        errno = 0;
        if (file->write(bytes.data(), static_cast<qint64>(bytes.size())) != std::ssize(bytes))
            throw std::runtime_error(write_failure(path, *file));
    });
    // QSaveFile::commit overlooks a failure of its own last flush.
    auto* const replacing = qobject_cast<QSaveFile*>(file.get());
    errno = 0;
    if (!file->flush() || (replacing && !replacing->commit()))
        throw std::runtime_error(write_failure(path, *file));
}

void write_file(const std::string& path, std::string_view content) {
    write_file(path, [&](const Sink& sink) { sink(content); });
}

std::filesystem::path folder_of(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored).lexically_normal().parent_path();
}

std::string checksum_of(std::string_view bytes) {
    return fmt::format("{}:{:08x}", bytes.size(),
                       crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void require_writable(const std::string& path) {
    const auto file = output_device(path);
    if (!qobject_cast<QSaveFile*>(file.get())) return;
    open_for_writing(*file, path);
    // A full disk still lets a file be made.
    errno = 0;
    if (!file->putChar(0) || !file->flush()) throw std::runtime_error(write_failure(path, *file));
}

void require_separate(const std::vector<std::string>& outputs, std::vector<std::string> inputs) {
    namespace fs = std::filesystem;
    std::error_code absent;
    const auto real = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(path, absent), absent);
    };
    const auto given = std::ssize(inputs);
    for (const std::string& output : outputs) {
        if (output.empty() || output == "-" || fs::is_other(output, absent)) continue;
        const auto clash = std::ranges::find_if(inputs, [&](const std::string& other) {
            return !other.empty() && (fs::equivalent(output, other, absent) ||
                                      (!real(output).empty() && real(output) == real(other)));
        });
        if (clash != inputs.end())
            throw InputError(fmt::format("Writing {} would replace {}. Choose another name.",
                                         printable(output),
                                         clash - inputs.begin() < given ? "an input" : "another output"));
        inputs.push_back(output);
    }
}

void require_writable_folder(const std::string& folder) {
    std::error_code ignored;
    std::filesystem::path existing = std::filesystem::absolute(folder, ignored);
    while (!std::filesystem::exists(existing, ignored) && existing != existing.parent_path())
        existing = existing.parent_path();
    if (!can_write_in(existing))
        throw InputError(fmt::format("Cannot write in {}: {}.", printable(folder),
                                     std::generic_category().message(errno)));
}

}  // namespace plml
