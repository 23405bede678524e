#include "core/session/files.h"

#include "core/base/text.h"
#include "core/data/images.h"
#include "core/project/project.h"
#include "core/storage/files.h"

#include <utility>

namespace plml {

namespace {

/// A table that cannot be learned from should not take the place of what is open.
ProjectFile open_to_learn_from(const OpenRequest& request, const Control& control) {
    ProjectFile saved = open_with_split(request, control);
    if (!saved.from_project_file)
        blaming_file(request.path,
                     [&] { require_two_classes(*saved.project.data, saved.project.training_rows()); });
    return saved;
}

/// A choice of classes means nothing under another label.
void forget_old_classes(OpenRequest& request, const ColumnOptions& before) {
    const ColumnOptions& now = request.options.columns;
    if (now.label != before.label || now.bins != before.bins) request.classes.clear();
}

}  // namespace

std::optional<OpenRequest> request_to_reread(const Project& project,
                                             const std::shared_ptr<const OpenRequest>& content) {
    const Source& source = project.source;
    if (source.path.empty() && !content) return std::nullopt;
    OpenRequest request = request_for(project);
    if (content) {
        request.path = content->path;
        request.content = content->content;
        request.labels_path = content->labels_path;
        request.labels_content = content->labels_content;
    }
    // The window has defaults of its own for these, and so they are spelled out.
    request.holdout = project.holdout;
    request.settings = changed_settings(project.settings, default_settings(project));
    return request;
}

void Files::describe(Frame& frame) const {
    frame.content = content_;
    frame.asks_to_save = can_replace();
}

void Files::follow() {
    if (can_replace() && !has_work_to_lose()) proceed();
    const Source& source = document_.project().source;
    if (catch_up(checked_,
                 {document_.opening(), source.path, source.checksum, source.test_path, source.test_checksum}))
        check_source();
}

bool Files::has_work_to_lose() const {
    const Project& project = document_.project();
    // Sliders moved on an example are play, and asking each time would spoil browsing the examples.
    const bool only_play = project.source.example && !project.source.edited &&
                           project.pinned_anchors.rows() == 0 && document_.path().empty();
    return document_.modified() && !only_play;
}

void Files::propose(const std::function<void()>& replacement) {
    loader_.cancel();
    waiting_ = replacement;
}

void Files::proceed() {
    if (waiting_) std::exchange(waiting_, {})();
}

void Files::replace(const ProjectFile& saved, const Path& path) {
    content_ = nullptr;
    status_.forget_notice();
    document_.open(saved, path);
}

void Files::load(const OpenRequest& request, const Adjust& adjust) {
    loader_.submit([this, request, adjust](const Worker::Context& context) {
        std::error_code ignored;
        const bool on_disk =
            !request.content && !request.example && std::filesystem::is_regular_file(request.path, ignored);
        ProjectFile saved;
        try {
            saved = open_to_learn_from(request, context.until_newer_job);
            if (adjust) adjust(saved);
        } catch (const InputError& error) {
            const bool is_table = (on_disk || request.content) && request.path.extension() != ".plml";
            const Notice notice{is_table ? Notice::Cause::unreadable_table : Notice::Cause::failure,
                                failure_message(error), request};
            context.publish([this, notice] { status_.tell(notice); });
            return;
        }
        const bool is_table = !request.example && !saved.from_project_file;
        const auto image =
            is_table && !saved.view.image ? guess_image_shape(*saved.project.data) : std::nullopt;
        const auto show = [=, this] {
            replace(saved,
                    on_disk && saved.from_project_file ? std::filesystem::absolute(request.path) : Path());
            if (request.content) content_ = std::make_shared<OpenRequest>(request);
            // An offer of recovery matters more than what was guessed.
            if (is_table && !status_.offers_recovery()) tell_of_table(saved, {}, image);
        };
        context.publish([this, show] { waiting_ = show; });
    });
}

void Files::tell_of_table(const ProjectFile& saved, const std::string& more,
                          std::optional<ImageShape> image) {
    std::string text = "Read " + size_text(*saved.project.data) + ".";
    for (const std::string& note : saved.project.source.notes) text += " " + note;
    status_.tell({.cause = Notice::Cause::table_read,
                  .message = text + more,
                  .ambiguities = saved.ambiguities,
                  .image = image});
}

void Files::read_again(const std::string& step, const Ambiguity& ambiguity) {
    const std::optional<OpenRequest> before = request_to_reread(document_.project(), content_);
    if (!before) return;
    OpenRequest request = *before;
    // A guess could fall on another column once the roles of some have changed.
    if (!ambiguity.subjects.empty()) request.options.columns.label = document_.project().data->schema.label;
    const ColumnOptions columns = request.options.columns;
    request.options = with_remedy(request.options, ambiguity);
    forget_old_classes(request, columns);

    status_.run("Loading", [this, request, step](const Control& control) {
        ProjectFile saved = open_project(request, control);
        require_two_classes(*saved.project.data, saved.project.training_rows());
        return [this, saved, step] {
            const Project old = document_.project();
            Project fresh = saved.project;
            if (fresh.data->schema.features == old.data->schema.features)
                fresh.pinned_anchors = old.pinned_anchors;
            fresh.before_tuning = old.before_tuning;
            fresh.settings.by_hand = old.settings.by_hand;
            runs_.record_trained();
            if (fresh.source.checksum != old.source.checksum ||
                fresh.source.test_checksum != old.source.test_checksum) {
                // The same numbers may now be other rows.
                document_.change_view(&ViewState::select, std::vector<int>());
                document_.change_view(&ViewState::show_all_rows);
            }
            document_.edit(step, [&](const Project&) { return fresh; });
            tell_of_table(saved, old.source.edited ? " Undo brings back your edits to the rows." : "",
                          std::nullopt);
        };
    });
}

void Files::load_changed(const OpenRequest& request, const OpenRequest& before) {
    OpenRequest changed = request;
    forget_old_classes(changed, before.options.columns);
    const auto current = request_to_reread(document_.project(), content_);
    if (!current || current->path != request.path) {
        load(changed, {});
        return;
    }
    runs_.record_trained();
    load(changed, [runs = runs_.runs(), image = document_.view().image](ProjectFile& saved) {
        saved.runs = *runs;
        if (image && image->fits(saved.project.data->dimensions())) saved.view.show_as_images(image);
    });
}

void Files::load_test_file(const Path& path, const std::string& sheet, const Path& labels) {
    status_.run("Loading", [this, path, sheet, labels, before = document_.project()](const Control& control) {
        return [this, before, tested = with_test_file(before, path, sheet, labels, control)] {
            if (document_.project() != before) {
                load_test_file(tested.source.test_path, tested.source.test_sheet,
                               tested.source.test_labels_path);
                return;
            }
            document_.edit("Load a test file", [&](const Project&) { return tested; });
        };
    });
}

void Files::check_source() {
    checker_.cancel();
    if (document_.project().source.path.empty()) return;
    checker_.submit([this, source = document_.project().source](const Worker::Context& context) {
        if (source_state(source, context.until_newer_job.silent()) != SourceState::changed) return;
        context.publish([this] {
            status_.tell({Notice::Cause::source_changed,
                          "The file has changed since it was read. What you see is from the earlier rows."});
        });
    });
}

void Files::show_as_images(ImageShape shape) {
    document_.change_view(&ViewState::show_as_images, shape);
    const Scaling scale = document_.project().settings.scale;
    const bool rescales = scale == Scaling::standard || scale == Scaling::automatic;
    if (rescales)
        document_.edit_settings("Scale the pixels alike",
                                [](Settings& settings) { settings.scale = Scaling::uniform; });
    status_.remark(std::string("Hover over a row, or zoom in, to see its picture.") +
                   (rescales ? " All pixels are now scaled alike." : ""));
}

}  // namespace plml
