#pragma once

#include "core/session/run_log.h"
#include "core/session/status.h"

namespace plml {

/// Opens projects, and reads their tables again. What is open stays until the new project is ready, and stays
/// if that fails. Unsaved work stays too: the frame then asks to save, and the new project opens after a save
/// or `proceed`.
class Files {
public:
    using Adjust = std::function<void(ProjectFile&)>;

    Files(Executor& executor, Document& document, RunLog& runs, Status& status)
        : document_(document),
          runs_(runs),
          status_(status),
          checker_(executor),
          loader_(executor, Worker::Kind::announced) {}

    void describe(Frame& frame) const;
    void follow();

    /// `adjust`, if there is one, changes the project before it is shown. It runs on another thread.
    void load(const OpenRequest& request, const Adjust& adjust);
    void open(const ProjectFile& saved) {
        propose([this, saved] { replace(saved); });
    }
    /// Has `replacement` run once no work would be lost by it.
    void propose(const std::function<void()>& replacement);
    void proceed();
    void stay() { waiting_ = {}; }
    /// While there are holds, the project is not replaced.
    void add_holds(int count) { holds_ += count; }
    /// At once, whatever is lost.
    void replace(const ProjectFile& saved, const Path& path = {});

    /// Reads the table again as one undoable step, which keeps the settings, the view and the runs.
    void reload() { read_again("Reload", {}); }
    /// The same, with the ambiguity's remedy.
    void read_again(const std::string& step, const Ambiguity& ambiguity);
    /// Loads a table with options that were changed from `before`. If it is the open one, the runs carry
    /// over.
    void load_changed(const OpenRequest& request, const OpenRequest& before);
    /// An empty `sheet` is guessed, and `labels` may be empty too.
    void load_test_file(const Path& path, const std::string& sheet, const Path& labels);
    /// Tells the user if the data file or the test file no longer holds what was read.
    void check_source();
    /// Shows the rows as pictures, and scales all pixels alike.
    void show_as_images(ImageShape shape);

private:
    bool can_replace() const { return waiting_ && holds_ == 0 && !status_.has_task(); }
    bool has_work_to_lose() const;
    void tell_of_table(const ProjectFile& saved, const std::string& more, std::optional<ImageShape> image);

    Document& document_;
    RunLog& runs_;
    Status& status_;
    std::function<void()> waiting_;
    int holds_ = 0;
    std::shared_ptr<const OpenRequest> content_;
    /// The opening, the paths and the checksums that were last checked.
    std::tuple<int, Path, std::string, Path, std::string> checked_;
    Worker checker_;
    Worker loader_;
};

/// What would read the project's table again, from its file or from `content`, if either is there.
std::optional<OpenRequest> request_to_reread(const Project& project,
                                             const std::shared_ptr<const OpenRequest>& content);

}  // namespace plml
