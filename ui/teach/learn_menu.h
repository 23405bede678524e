#pragma once

#include "ui/files/file_menu.h"
#include "ui/teach/lesson_editor.h"
#include "ui/teach/presentation.h"
#include "ui/views/view_area.h"

namespace plml {

/// The lessons and their answers, making a lesson, and the bars for shaping, the timeline and presenting.
class LearnMenu : public QObject {
public:
    /// The bars go at the end of `centre`, and the lesson before it in `beside`.
    LearnMenu(const Menu& menu, FileMenu& files, QtToolbox& toolbox, ViewArea& views, QVBoxLayout& centre,
              QHBoxLayout& beside, QWidget& settings);

    Presentation& presentation() { return *presentation_; }
    /// Asks about answers, and a lesson in the making, that are not saved. False if the user wants to stay.
    bool ask_about_changes() { return ask_about_answers() && ask_about_lesson(); }
    std::array<Recovery*, 2> recoveries() { return {&recovery_, &answers_recovery_}; }

private:
    void add_lesson_items(FileMenu& files);
    void arrange();
    void save_answers();
    bool ask_about_answers();
    void edit_lesson();
    void save_lesson();
    bool ask_about_lesson();
    bool has_unsaved_lesson() const { return editor_ && editor_->isWindowModified(); }
    Recovery::Write lesson_writer() const;

    Menu menu_;
    QtSession& session_;
    const QtToolbox& toolbox_;
    ViewArea& views_;
    QWidget& settings_;
    QLayout* below_lesson_ = new QVBoxLayout;
    LessonEditor* editor_ = nullptr;
    Recovery recovery_;
    Recovery answers_recovery_;
    bool settings_put_away_ = false;
    std::unique_ptr<Presentation> presentation_;
};

}  // namespace plml
