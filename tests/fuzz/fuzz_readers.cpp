// The fuzz target for all that reads a user's file. Anything but a result or an InputError is a finding.
#include "core/evaluate/scores.h"
#include "core/io/import/second_file.h"
#include "core/io/storage/lesson.h"
#include "core/io/storage/project_file.h"

#include <zlib.h>

#include <cstring>

namespace plml {
namespace {

void fuzz_project(std::string bytes) {
    // With the checksum mended, a changed byte reaches the code behind it.
    if (bytes.size() > 4) {
        const auto checksum = static_cast<std::uint32_t>(
            crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size() - 4));
        std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
    }
    const Saved saved = decode_project(bytes);
    if (saved.training) predict_dataset(Classifier(saved.training->model), *saved.project.data);
    encode_project(saved, [](std::string_view) {});
}

void fuzz_table(const std::string& bytes) {
    const Table table = read_table(bytes, {});
    const Imported imported = import_table(table, {});
    import_like(table, imported.data.schema, {}, LabelNeed::required);
    if (imported.data.values.size() > 400) return;
    Project project = project_of(imported.data, "");
    project.settings = {.anchors = 3, .max_iterations = 3};
    predict_dataset(Classifier(train_project(project).model), *project.data);
}

}  // namespace
}  // namespace plml

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    try {
        if (plml::is_project_file(bytes)) {
            plml::fuzz_project(bytes);
        } else if (bytes.find("plml_lesson") != std::string::npos) {
            plml::decode_lesson(bytes);
        } else {
            plml::fuzz_table(bytes);
        }
    } catch (const plml::InputError&) {
        return 0;
    }
    return 0;
}
