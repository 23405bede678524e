#include "ui/teach/learn_menu.h"

#include "core/storage/files.h"
#include "core/teach/lesson.h"
#include "ui/teach/bars.h"

#include <QInputDialog>

namespace plml {
namespace {

constexpr const char* lesson_filter = "Lessons (*.lesson)";
constexpr const char* answers_filter = "Answers (*.answers)";

}  // namespace

LearnMenu::LearnMenu(const Menu& menu, FileMenu& files, QtToolbox& toolbox, ViewArea& views,
                     QVBoxLayout& centre, QHBoxLayout& beside, QWidget& settings)
    : menu_(menu),
      session_(menu.session),
      toolbox_(toolbox),
      views_(views),
      settings_(settings),
      recovery_(session_, {to_qt(lesson_ending), [this] { return has_unsaved_lesson(); },
                           [this] { return lesson_writer(); }}),
      answers_recovery_(
          session_, {to_qt(answers_ending), [this] { return session_.frame().lesson.answers_unsaved; },
                     [this] {
                         return [sheet = session_.frame().lesson.answers](const Path& path, const Control&) {
                             write_file(path, encode_answers(*sheet));
                         };
                     }}) {
    QWidget* lesson = lesson_bar(session_, below_lesson_);
    add_lesson_items(files);
    menu->addSeparator();
    centre.addWidget(shape_bar(menu, toolbox));
    centre.addWidget(timeline_bar(menu));
    beside.insertWidget(0, lesson);
    menu->addSeparator();
    presentation_ = std::make_unique<Presentation>(menu, centre);
    session_.follow(changed::lesson | changed::style, this, &LearnMenu::arrange);

    session_.follow(changed::lesson, &answers_recovery_, &Recovery::update);
    files.recover_answers = [this](const Path& copy) {
        session_.send(&LessonPlayer::add_answers, decode_answers(read_file(copy)), false);
        answers_recovery_.write_now();
    };
    files.recover_lesson = [this](const Path& copy) {
        Lesson recovered = load_lesson(copy);
        if (!ask_about_lesson()) return false;
        edit_lesson();
        editor_->set_lesson(std::move(recovered));
        editor_->setWindowModified(true);
        recovery_.write_now();
        return true;
    };
}

void LearnMenu::add_lesson_items(FileMenu& files) {
    const Menu lessons = menu_.add_menu({"lessons", "&Lessons"});
    for (const LessonOutline& entry : course()) {
        QAction* action = lessons.add({"lesson " + to_qt(entry.name), to_qt(entry.title)},
                                      session_.sending(&LessonPlayer::jump, entry.name, 0));
        session_.follow(changed::lesson, action, [this, action, &entry] {
            const auto [tasks, done] = tally(*session_.frame().lesson.answers, entry);
            const QString progress = done == tasks ? "\t✓" : QString("\t%1 of %2").arg(done).arg(tasks);
            action->setText(to_qt(entry.title) + (done > 0 ? progress : QString()));
        });
    }
    menu_.add({"open lesson", "&Open a Lesson…"},
              [this, &files] { files.open(menu_.ask_open_path("Open a Lesson", lesson_filter)); });
    menu_.add({"make lesson", "M&ake or Edit a Lesson…"}, [this] { edit_lesson(); });
    menu_.add({"save answers",
               "Save My A&nswers…",
               {},
               [](const Frame& frame) { return !frame.lesson.answers->answers.empty(); }},
              [this] { save_answers(); });
    menu_.add({"open answers", "&Go On from Saved Answers…"}, [this] {
        const Path path =
            ask_about_answers() ? menu_.ask_open_path("Open Your Answers", answers_filter) : Path();
        if (!path.empty()) session_.send(&LessonPlayer::open_answers, path);
    });
}

void LearnMenu::arrange() {
    const auto& lesson = session_.frame().lesson.lesson;
    // On a projector, the data needs all the height that it can get.
    views_.place_legend(presentation_->is_on() && lesson ? below_lesson_ : nullptr);
    const bool away = lesson && lesson->hides_settings;
    if (away == settings_put_away_ || (away && !presentation_->shows_panel(&settings_))) return;
    settings_put_away_ = away;
    presentation_->show_panel(&settings_, !away);
}

void LearnMenu::save_answers() {
    bool given = false;
    const QString student = QInputDialog::getText(&menu_.window, "Save My Answers",
                                                  "Your &name, for the teacher:", QLineEdit::Normal,
                                                  to_qt(session_.frame().lesson.answers->student), &given);
    const Path path = given ? menu_.ask_save_path("Save My Answers", to_qt(answers_ending), answers_filter,
                                                  QString(student).remove('/'))
                            : Path();
    if (!path.empty()) session_.send(&LessonPlayer::save_answers, path, student.toStdString());
}

bool LearnMenu::ask_about_answers() {
    const bool& unsaved = session_.frame().lesson.answers_unsaved;
    const int answer = unsaved ? menu_.ask_to_save("Unsaved Answers", "Save your answers to the lessons?")
                               : QMessageBox::Discard;
    if (answer == QMessageBox::Save) save_answers();
    return answer == QMessageBox::Discard || !unsaved;
}

void LearnMenu::edit_lesson() {
    if (!editor_) {
        const auto capture = [this] {
            LessonStep step = session_.to_step();
            step.tool = toolbox_.spec().name;
            return step;
        };
        editor_ = new LessonEditor(capture, &menu_.window);
        connect(editor_, &LessonEditor::edited, &recovery_, &Recovery::update, Qt::QueuedConnection);
        connect(editor_, &LessonEditor::save_requested, this,
                [this] { session_.perform([this] { save_lesson(); }); });
        connect(editor_, &LessonEditor::play_requested, this,
                [this](int step) { session_.send(&LessonPlayer::start, editor_->lesson(), step); });
    }
    if (const auto& running = session_.frame().lesson.lesson; running && !editor_->isWindowModified())
        editor_->set_lesson(*running);
    editor_->show();
    editor_->raise();
}

Recovery::Write LearnMenu::lesson_writer() const {
    return [lesson = editor_->lesson()](const Path& path, const Control&) {
        write_file(path, encode_lesson(lesson));
    };
}

void LearnMenu::save_lesson() {
    for (int number = 1; const LessonStep& step : editor_->lesson().steps) {
        try {
            require_sound_tasks(step);
            ++number;
        } catch (const InputError& error) {
            QMessageBox::warning(editor_, "Save the Lesson",
                                 QString("Step %1: %2").arg(number).arg(error.what()));
            return;
        }
    }
    const Path path = menu_.ask_save_path("Save the Lesson", to_qt(lesson_ending), lesson_filter);
    if (path.empty()) return;
    lesson_writer()(path, {});
    editor_->setWindowModified(false);
    recovery_.update();
    session_.send(&Status::remark, "Saved " + path_text(path));
}

bool LearnMenu::ask_about_lesson() {
    const int answer = has_unsaved_lesson()
                           ? menu_.ask_to_save("Unsaved Lesson", "Save the lesson that you are making?")
                           : QMessageBox::Discard;
    if (answer == QMessageBox::Save) save_lesson();
    return answer == QMessageBox::Discard || !has_unsaved_lesson();
}

}  // namespace plml
