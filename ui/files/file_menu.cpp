#include "ui/files/file_menu.h"

#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/project/edits.h"
#include "core/storage/project_file.h"
#include "core/tables/formats/readers.h"
#include "core/teach/lesson.h"
#include "ui/files/import_dialog.h"
#include "ui/kit/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QSettings>
#include <QUrl>

namespace plml {
namespace {

Recovery::Write project_writer(const Frame& frame) {
    return [saved = ProjectFile{.project = frame.project, .view = frame.view, .runs = *frame.runs}](
               const Path& path, const Control& control) {
        // It never leaves this computer, and so keeps the full paths.
        write_file(path, [&](const Sink& sink) { encode_project(saved, sink, control); });
    };
}

void remember_recent(const QFileInfo& file) {
    if (!file.isFile()) return;
    QStringList recent = QSettings().value("recent").toStringList();
    recent.prepend(file.absoluteFilePath());
    recent.removeDuplicates();
    QSettings().setValue("recent", recent.mid(0, 8));
}

}  // namespace

FileMenu::FileMenu(const Menu& menu)
    : menu_(menu),
      session_(menu.session),
      recovery_(session_, {".plml", [this] { return session_.frame().modified; },
                           [this] { return project_writer(session_.frame()); }}),
      written_(session_.executor(), [this] {
          // A file that was replaced is no longer watched.
          followed_ = {};
          follow_files();
          session_.send(&Files::check_source);
      }) {
    menu.add({"new", "&New Canvas", {QKeySequence::New}},
             session_.sending(&Files::open, ProjectFile{empty_canvas(), {.area = Area{-1.5, 1.5, -1, 1}}}));
    menu.add({"open", "&Open…", {QKeySequence::Open}}, [this] {
        open(menu_.ask_open_path(
            "Open",
            QString(table_filter).replace("Tables (", "Tables, projects and lessons (*.plml *.lesson ")));
    });
    menu.add_menu({"recent", "Open &Recent"}, [this](QMenu& list) {
        list.clear();
        for (const QString& path : QSettings().value("recent").toStringList())
            list.addAction(plain_caption(path), [this, path] { open(to_path(path)); });
        if (list.isEmpty()) list.addAction("None yet")->setEnabled(false);
    });
    add_examples();
    menu.add({"paste", "&Paste a Table", {QKeySequence::Paste}}, [this] {
        if (const QMimeData* mime = QApplication::clipboard()->mimeData()) open_mime(*mime);
    });
    menu.add({"import", "&Import Options…", {QKeySequence("Ctrl+I")}, can_reread},
             [this] { show_import_options(); });
    const auto has_file = [](const Frame& frame) { return !frame.project.source.path.empty(); };
    menu.add({"reload", "Re&load", {QKeySequence("Ctrl+R")}, has_file}, session_.sending(&Files::reload));
    menu.add({"test-file", "Load a &Test File…"},
             [this] { open_test_file(menu_.ask_open_path("Load a Test File", table_filter)); });
    menu->addSeparator();
    menu.add({"save", "&Save", {QKeySequence::Save}}, [this] { save(); });
    menu.add({"save-as", "Save &As…", {QKeySequence("Ctrl+Shift+S")}}, [this] { save_as(); });

    // A program may write a file in several steps.
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { written_.start(500); });
    session_.follow(changed::project | changed::file | changed::runs, this, &FileMenu::follow_files);
}

void FileMenu::follow_files() {
    const Frame& frame = session_.frame();
    recovery_.update();
    if (frame.asks_to_save && !std::exchange(asking_, true)) {
        session_.perform_later([this] {
            const int answer = ask_to_save();
            asking_ = false;
            if (answer == QMessageBox::Discard) session_.send(&Files::proceed);
            if (answer != QMessageBox::Save || save().empty()) session_.send(&Files::stay);
        });
    }

    const Source& source = frame.project.source;
    if (!catch_up(followed_, {frame.opening, frame.path, source.path, source.test_path})) return;
    if (!watcher_.files().empty()) watcher_.removePaths(watcher_.files());
    for (const Path& path : {source.path, source.labels_path, source.test_path, source.test_labels_path}) {
        if (QFileInfo(path).isFile()) watcher_.addPath(from_path(path));
    }
    if ((!frame.lesson.lesson || !frame.path.empty()) && !menu_.window.testAttribute(Qt::WA_DontShowOnScreen))
        remember_recent(QFileInfo(frame.path.empty() ? source.path : frame.path));
}

void FileMenu::add_examples() {
    const Menu menu = menu_.add_menu({"examples", "&Examples"});
    menu->setToolTipsVisible(true);
    for (int dimensions = 0; const Example& example : examples()) {
        if (!example.in_menus) continue;
        if (catch_up(dimensions, example.dimensions)) menu->addSection(QString("%1D").arg(dimensions));
        const QString name = to_qt(example.name);
        menu.add(
            {.name = "example " + name,
             .text = name.front().toUpper() + name.mid(1),
             .tip = to_qt(example.story)},
            session_.sending(&Files::load, OpenRequest{.example = usual_example(example.name)}, nullptr));
    }
    menu->addSection("Real data");
    for (const Sample& sample : samples())
        menu.add({QString("example ") + sample.name, sample.title},
                 [this, &sample] { session_.send(&Files::load, sample_request(sample.name), {}); });
}

void FileMenu::open(const Path& path) {
    if (path.extension() == lesson_ending) {
        session_.send(&LessonPlayer::load, path);
    } else if (!path.empty()) {
        session_.send(&Files::load, {.path = path}, {});
    }
}

void FileMenu::open_mime(const QMimeData& mime) {
    if (!mime.hasUrls()) {
        session_.send(
            &Files::load,
            {.path = "Pasted table", .content = std::make_shared<std::string>(mime.text().toStdString())},
            {});
    } else if (const QList<QUrl> urls = mime.urls();
               urls.size() == 2 && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        QFileInfo data(urls[0].toLocalFile());
        QFileInfo labels(urls[1].toLocalFile());
        if (first_holds_the_labels(data.filesystemFilePath(), data.size(), labels.filesystemFilePath(),
                                   labels.size()))
            data.swap(labels);
        session_.send(&Files::load,
                      {.path = data.filesystemFilePath(), .labels_path = labels.filesystemFilePath()}, {});
    } else if (mime.urls().value(0).isLocalFile()) {
        open(to_path(mime.urls().front().toLocalFile()));
    } else {
        session_.send(&Status::fail, "Only files on this computer can be opened. Download it first.");
    }
}

void FileMenu::open_labels(std::optional<OpenRequest> request) {
    if (!request) request = request_to_reread(session_.frame().project, session_.frame().content);
    const Path labels = request ? menu_.ask_open_path("Open a File of Labels", table_filter) : Path();
    if (!request || labels.empty()) return;
    session_.send(&Files::load,
                  {.path = request->path,
                   .content = request->content,
                   .labels_path = labels,
                   .options = {request->options.format}},
                  {});
}

void FileMenu::open_test_file(const Path& path) {
    if (path.empty()) return;
    const Path labels = session_.frame().project.source.labels_path.empty()
                            ? Path()
                            : menu_.ask_open_path("Open Its File of Labels", table_filter);
    session_.send(&Status::run, "Loading", [this, path, labels](const Control& control) -> Worker::Delivery {
        QStringList sheets;
        blaming_file(path, [&] {
            if (ascii_lower(path_text(path.extension())) != ".xlsx") return;
            for (const std::string& name : sheet_names(read_file(path, control), control))
                sheets << to_qt(name);
        });
        if (sheets.size() < 2) return session_.sending(&Files::load_test_file, path, "", labels);
        const auto ask = [this, path, labels, sheets] {
            bool chosen = false;
            const QString sheet =
                QInputDialog::getItem(&menu_.window, "Load a Test File",
                                      "The &sheet with the test rows:", sheets, 0, false, &chosen);
            if (chosen) session_.send(&Files::load_test_file, path, sheet.toStdString(), labels);
        };
        return [this, ask] { session_.perform_later(ask); };
    });
}

void FileMenu::show_import_options(std::optional<OpenRequest> request) {
    const Project& project = session_.frame().project;
    const auto current = request_to_reread(project, session_.frame().content);
    if (!request) request = current;
    if (!request) return;
    auto* dialog = new ImportDialog(session_.executor(), *request, &menu_.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (current && current->path == request->path &&
        (project.source.edited || project.pinned_anchors.rows() > 0))
        dialog->add_caution(
            "Open reads the table afresh, without your edits to its rows or your pinned anchors.");
    connect(dialog, &QDialog::accepted, this, [this, dialog, before = *request] {
        session_.send(&Files::load_changed, dialog->request(), before);
    });
    dialog->open();
}

Path FileMenu::save() {
    Path path = session_.frame().path;
    if (path.empty()) return save_as();
    session_.save(path);
    return path;
}

Path FileMenu::save_as() {
    Path path = menu_.ask_save_path("Save the Project", ".plml", "Projects (*.plml)");
    if (!path.empty()) session_.save(path);
    return path;
}

int FileMenu::ask_to_save() const {
    return menu_.ask_to_save(
        "Unsaved Changes",
        to_qt("Save the changes to " + in_quotes(session_.frame().project.source.title) + " as a project?"));
}

bool FileMenu::ask_about_changes() {
    const int answer = session_.frame().modified ? ask_to_save() : QMessageBox::Discard;
    if (answer == QMessageBox::Save) save();
    return answer == QMessageBox::Discard;
}

void FileMenu::offer_recovery() {
    if (const QStringList copies = Recovery::orphans(); !copies.empty()) {
        const QString time = QFileInfo(copies.front()).lastModified().toString("d MMM yyyy 'at' HH:mm");
        session_.send(&Status::tell,
                      {Notice::Cause::work_left,
                       "PLML Explorer ended with unsaved work, last changed on " + time.toStdString() + ".",
                       {to_path(copies.front())}});
    }
}

void FileMenu::discard(const Path& copy) {
    QFile::remove(copy);
    session_.send(&Status::dismiss);
    offer_recovery();
}

void FileMenu::recover(const Path& copy) {
    // Answers replace nothing, and so come back with whatever is recovered.
    for (const QString& orphan : Recovery::orphans()) {
        if (!orphan.endsWith(to_qt(answers_ending))) continue;
        try {
            recover_answers(to_path(orphan));
            QFile::remove(orphan);
        } catch (const InputError& error) {
            session_.send(&Status::remark, error.what());
        }
    }
    // The offer stands until the work is back.
    offer_recovery();
    if (copy.extension() == answers_ending) return;
    if (copy.extension() == lesson_ending) {
        if (recover_lesson(copy)) discard(copy);
        return;
    }
    session_.send(&Status::run, "Recovering", [this, copy](const Control& control) {
        ProjectFile saved = load_project(copy, control);
        saved.changed_since = true;
        return session_.sending(&Files::propose, [this, copy, saved] {
            session_.send(&Files::replace, saved, {});
            recovery_.write_now();
            discard(copy);
        });
    });
}

QWidget* label_drop_down(QtSession& session, const std::function<void()>& show_options) {
    QComboBox* box = named("label column", drop_down("Label column"));
    box->setToolTip("The column whose classes are learned.");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignore_wheel_unless_focused(box);
    QWidget* line = holding(row_of({new QLabel("Label"), {box, 1}}, {0, 3, 0, 3}));

    const auto refresh = [&session, box, line] {
        const Project& project = session.frame().project;
        const std::string& label = project.data->schema.label;
        std::vector<std::string> names = project.source.label_choices;
        if (std::ranges::count(names, label) == 0) names.insert(names.begin(), label);
        box->clear();
        for (const std::string& name : names) box->addItem(to_qt(name), true);
        box->addItem("Another column…", false);
        box->setCurrentIndex(static_cast<int>(std::ranges::find(names, label) - names.begin()));
        box->setEnabled(can_reread(session.frame()));
        // Generated and painted points have no other column.
        line->setVisible(!project.source.example && !project.data->schema.source_columns.empty());
    };
    session.follow(changed::project, line, refresh);

    QObject::connect(box, &QComboBox::activated, line, [&session, show_options, box, refresh](int index) {
        const std::string name = box->itemText(index).toStdString();
        if (!box->itemData(index).toBool()) {
            show_options();
        } else if (name != session.frame().project.data->schema.label) {
            session.send(&Files::read_again, "Change the Label",
                         {.remedy = Remedy::take_as_label, .subjects = {name}});
        }
        refresh();
    });
    line->hide();
    return line;
}

}  // namespace plml
