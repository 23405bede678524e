#pragma once

#include "core/base/control.h"
#include "core/base/system.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace plml {

/// The whole of a file, or of standard input for "-". Throws InputError.
std::string read_file(const Path& path, const Control& control = {});

/// Runs `read`, and puts the file's name in front of any InputError.
void blaming_file(const Path& path, const std::function<void()>& read);
/// For a message.
std::string shown_name(const Path& path);

/// The full path of the folder that a file is in.
Path folder_of(const Path& path);

/// The CRC-32 of some bytes, after those that gave `so_far`.
std::uint32_t crc_of(std::string_view bytes, std::uint32_t so_far = 0);
/// A short text that changes with the bytes.
std::string checksum_of(std::string_view bytes);

using Sink = std::function<void(std::string_view)>;

/// The file appears complete or not at all: after any failure, what was there before is still whole.
/// Throws InputError if the place cannot be written to, and std::runtime_error if writing fails.
void write_file(const Path& path, const std::function<void(const Sink&)>& produce);
void write_file(const Path& path, std::string_view content);

/// Throws the error that `write_file` would, so that long work is not done for nothing.
void require_writable(const Path& path);
/// Throws InputError if an output is one of the inputs, or another output, under whatever name. Empty names
/// and devices do not count.
void require_separate(const std::vector<Path>& outputs, std::vector<Path> inputs);
/// The same as `require_writable` for a folder, which need not exist yet.
void require_writable_folder(const Path& folder);

}  // namespace plml
