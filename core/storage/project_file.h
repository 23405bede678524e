#pragma once

#include "core/project/project.h"
#include "core/storage/files.h"

// The .plml format, which docs/formats.md describes.
namespace plml {

inline constexpr std::uint32_t project_format_version = 3;
inline constexpr std::string_view project_signature = "\x89PLML\r\n\x1a";

inline bool is_project_file(std::string_view bytes) {
    return bytes.starts_with(project_signature.substr(0, 5));
}

/// With the paths as they are.
void encode_project(const ProjectFile& saved, const Sink& sink, const Control& control = {});
/// For a project that leaves its folder, and so names its files without theirs.
std::string project_bytes(ProjectFile saved);
/// Throws InputError for a file that is damaged, or newer than this program.
ProjectFile decode_project(std::string_view bytes, const Control& control = {});

/// For a project inside a lesson or a file of answers, which are for handing out.
std::string project_as_base64(ProjectFile saved);
ProjectFile project_from_base64(const std::string& text);

/// Names the files of its source as seen from its own folder.
void save_project(ProjectFile saved, const Path& path, const Control& control = {});

/// For bytes inside a file of text.
std::string to_base64(std::string_view bytes);

}  // namespace plml
