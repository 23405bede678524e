#include "app/web/engine/panels.h"
#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/project/edits.h"
#include "core/storage/page_file.h"
#include "core/storage/project_file.h"
#include "core/tables/export/csv.h"
#include "core/texts/status.h"

#include <fmt/format.h>

namespace plml {
namespace {

std::string download_name(const Frame& frame, const std::string& ending) {
    return path_text(path_named(frame.project.source.title).stem()) + ending;
}

void download_project(const PageParts& page) {
    const ProjectFile saved = page.session.to_save();
    page.outbox.send_file(download_name(page.frame(), ".plml"), project_bytes(saved));
    page.session.send(&Document::mark_saved, saved.project, {});
}

void download_predictions(const PageParts& page) {
    const Snapshot& trained = *page.frame().trained;
    std::string bytes;
    write_project_predictions(trained.project, trained.fit()->classifier,
                              [&](std::string_view part) { bytes += part; });
    page.outbox.send_file(download_name(page.frame(), "-predictions.csv"), bytes);
}

void list_examples(const PageParts& page) {
    Controls& controls = page.controls;
    controls.open("Examples");
    for (int dimensions = 0; const Example& example : examples()) {
        if (!example.in_menus) continue;
        if (catch_up(dimensions, example.dimensions))
            controls.text("heading", fmt::format("{}D", dimensions));
        std::string title(example.name);
        title[0] = static_cast<char>(std::toupper(title[0]));
        controls.button({"example " + std::string(example.name), title, std::string(example.story)},
                        [&session = page.session, &example] {
                            session.send(&Files::load, {.example = usual_example(example.name)}, {});
                        });
    }
    controls.text("heading", "Real data");
    for (const Sample& sample : samples())
        controls.button({"example " + std::string(sample.name), sample.title},
                        [&session = page.session, &sample] {
                            session.send(&Files::load, sample_request(sample.name), {});
                        });
}

void list_notice(const PageParts& page) {
    const std::shared_ptr<const Notice>& notice = page.frame().notice;
    Controls& controls = page.controls;
    controls.open("notice");
    if (!notice) return;
    controls.text(notice->is_error() ? "error" : "note", notice->message.text);
    if (const auto& shape = notice->image)
        controls.button({"images", fmt::format("Show as {} × {} Images", shape->width, shape->height)},
                        controls.sending(&Files::show_as_images, *shape));
    for (int number = 0; const Ambiguity& ambiguity : notice->ambiguities) {
        controls.text("note", ambiguity.text);
        controls.button({fmt::format("remedy {}", number++), remedy_title(ambiguity)},
                        controls.sending(&Files::read_again, remedy_title(ambiguity), ambiguity));
    }
    controls.button({.id = "dismiss", .title = "Dismiss", .icon = "close"},
                    controls.sending(&Status::dismiss));
}

void list_status(const PageParts& page) {
    const Frame& frame = page.frame();
    const Activity& activity = frame.activity;
    Controls& controls = page.controls;
    controls.open("status");
    if (const auto& progress = activity.progress) {
        controls.text("note",
                      fmt::format("{}… {:.0f}%", progress->activity.empty() ? "Working" : progress->activity,
                                  100 * progress->fraction));
        controls.button({"cancel", "Cancel"}, controls.sending(&Status::cancel));
    } else {
        controls.text("note", page.is_guided() ? activity.remark : resting_text(frame));
        if (!activity.busy && (activity.training_stopped || activity.embedding_stopped))
            controls.button({"resume", "Go On"}, [&session = page.session] { session.resume(); });
    }
    controls.open("warnings");
    for (const Message& warning : frame.warnings()) controls.text("note", warning.text);
}

}  // namespace

void list_file_controls(const PageParts& page) {
    const Frame& frame = page.frame();
    Controls& controls = page.controls;
    controls.open("File");
    controls.button({"new", "New Canvas"}, [&session = page.session] {
        session.send(&Files::open, {empty_canvas(), {.area = Area{-1.5, 1.5, -1, 1}}});
    });
    controls.button({"save", "Save the Project", "The desktop program and this page open it."},
                    [page] { download_project(page); });
    controls.button({"predictions", "Save the Predictions", {}, frame.trained != nullptr},
                    [page] { download_predictions(page); });
    list_examples(page);
    list_notice(page);
    list_status(page);
    page.outbox.update("title", download_name(frame, ""));
    page.outbox.update("unsaved",
                       frame.modified && frame.project.source.edited && !frame.lesson.goal_reached);
    controls.open("ask");
    if (!frame.asks_to_save) return;
    controls.text("note", "Save the changes to " + in_quotes(frame.project.source.title) + " as a project?" +
                              (frame.lesson.lesson ? " Your answers are kept either way." : ""));
    controls.button({"save first", "Save"}, [page] { download_project(page); });
    controls.button({"discard", "Don't Save"}, controls.sending(&Files::proceed));
    controls.button({"stay", "Cancel"}, controls.sending(&Files::stay));
}

void open_files(Session& session, Json files) {
    const auto path_of = [&](int i) { return path_named(files.at(i).at("name").get<std::string>()); };
    const auto content_of = [&](int i) {
        const auto& given = files.at(i).at("bytes").get_binary();
        if (std::ssize(given) > limits::page_file_bytes)
            throw InputError(
                fmt::format("{}: A web page opens files of at most {} MiB. The desktop program opens it.",
                            path_text(path_of(i)), limits::page_file_bytes >> 20));
        return std::make_shared<std::string>(given.begin(), given.end());
    };
    const bool has_labels = files.size() == 2;
    if (has_labels &&
        first_holds_the_labels(path_of(0), content_of(0)->size(), path_of(1), content_of(1)->size()))
        std::swap(files[0], files[1]);
    const OpenRequest request{.path = path_of(0),
                              .content = content_of(0),
                              .labels_path = has_labels ? path_of(1) : Path(),
                              .labels_content = has_labels ? content_of(1) : nullptr};
    const std::string name = path_text(request.path);
    const std::string& bytes = *request.content;
    const std::string_view start = std::string_view(bytes).substr(0, 200);
    if (start.find("\"plml_answers\"") != std::string::npos) {
        session.send(&LessonPlayer::add_answers, decode_answers(bytes), true);
        session.send(&Status::remark, "Your answers from " + name + " are back in their lessons.");
    } else if (name.ends_with(lesson_ending)) {
        session.send(&LessonPlayer::start, decode_lesson(bytes), 0);
    } else {
        session.send(&Files::load, request, [](ProjectFile& saved) { require_fits_a_page(saved.project); });
    }
}

}  // namespace plml
