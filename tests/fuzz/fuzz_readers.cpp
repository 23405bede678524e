// The fuzz target for all that reads a user's file. Anything but a result or an InputError is a finding.

#include "core/storage/project_file.h"
#include "core/tables/import/open_project.h"
#include "core/teach/lesson.h"
#include "tests/support/whole_drawing.h"

#include <zlib.h>

#include <cstring>

namespace plml {
namespace {

void draw(const Snapshot& snapshot, ViewState view) {
    for (const Layer layer : all_layers) view.layers.set(layer, true);
    if (shows_3d(*snapshot.placed, view)) {
        draw_marks(test::scene_of(snapshot, view));
        view.three_d = false;
    }
    test::whole_drawing(test::scene_of(snapshot, view, nullptr, 24));
}

void train_and_draw(Project project, Scaling scaling = Scaling::standard, Method method = Method::plml) {
    project.settings = {.anchors = 3, .max_iterations = 3};
    project.settings.scale = scaling;
    project.settings.method = method;
    draw(trained_snapshot(project), first_view(project));
}

/// Each byte is a cell, and one in eight is extreme. Mutations of text would seldom spell such numbers.
void fuzz_numbers(std::string_view bytes) {
    constexpr std::array extremes{"1.797e308", "-1.797e308", "1e306",  "-1e306",    "1e290", "1e154",
                                  "-1e155",    "1e45",       "1e30",   "999999999", "-999",  "1e-30",
                                  "1e-160",    "1e-290",     "5e-324", "NA"};
    const auto next = [&bytes]() -> std::size_t {
        const std::size_t byte = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(bytes.empty() ? 0 : 1);
        return byte;
    };
    const std::size_t columns = 1 + next() % 5;
    const auto scaling = static_cast<Scaling>(next() % 4);
    const Method method = all_methods.at(next() % all_methods.size());
    std::string text;
    for (int row = 0; row < 60 && !bytes.empty(); ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t byte = next();
            text += (byte < 224 ? std::to_string(byte) + ".5" : extremes.at(byte % extremes.size())) + ",";
        }
        text += row % 3 == 0 ? "a\n" : "b\n";
    }
    train_and_draw(with_holdout(project_of(import_table(read_table(text, {}), {}).data, ""), 0.25), scaling,
                   method);
}

void fuzz_project(std::string bytes) {
    // With the checksum mended, a changed byte reaches the code behind it.
    if (bytes.size() > 4) {
        const auto checksum = static_cast<std::uint32_t>(
            crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size() - 4));
        std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
    }
    const ProjectFile saved = decode_project(bytes);
    if (saved.training) {
        const auto placed = std::make_shared<PlacedRows>(
            place_rows(saved.project, saved.training->model.training_set->space));
        draw(*Snapshot{saved.project, placed}.with_fit(make_fit(saved.training, *placed, true, {})),
             saved.view);
    }
    encode_project(saved, [](std::string_view) {});
}

void fuzz_table(const std::string& bytes) {
    Table table = read_table(bytes, {});
    // An array seldom has a label of its own, and without one its values would never be read.
    if (table.kind == FileKind::arrays && table.label_file_columns == 0 && table.rows() > 2) {
        std::string labels;
        for (int row = 0; row < table.rows(); ++row) labels += row % 3 == 0 ? "a\n" : "b\n";
        join_labels(table, labels, {});
    }
    const Imported imported = import_table(table, {});
    import_like(table, imported.data.schema, {}, LabelNeed::required);
    if (imported.data.values.size() <= 400) train_and_draw(project_of(imported.data, ""));
}

}  // namespace
}  // namespace plml

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    try {
        if (plml::is_project_file(bytes)) {
            plml::fuzz_project(bytes);
        } else if (bytes.starts_with("numbers:")) {
            plml::fuzz_numbers(std::string_view(bytes).substr(8));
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
