#pragma once

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <functional>

namespace plml {

/// A line above the view that tells the user something without stopping them.
class NoticeBar : public QFrame {
public:
    enum class Tone { note, error };

    struct Button {
        QString text;
        std::function<void()> run;
    };

    /// A further line, with the button that answers it.
    struct Question {
        QString text;
        Button button;
    };

    explicit NoticeBar(QWidget* parent = nullptr);

    /// Replaces what is there. Any button also closes the notice. Returns the notice's number.
    int tell(Tone tone, const QString& text, const std::vector<Button>& buttons = {},
             const std::vector<Question>& questions = {});
    /// Closes that notice, unless another has replaced it.
    void withdraw(int notice) {
        if (notice == told_) hide();
    }
    QString text() const { return isHidden() ? QString() : label_->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* make_button(const Button& button);

    int told_ = 0;
    Tone tone_ = Tone::note;
    QLabel* label_;
    QHBoxLayout* buttons_;
    QGridLayout* questions_;
};

}  // namespace plml
