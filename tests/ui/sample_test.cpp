#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/export/figure.h"

#include <QLabel>
#include <QTableView>

namespace plml::test {

/// The window while it shows a preview from a sample.
class SampleTest : public QObject {
    Q_OBJECT

    static void open_large_data(Window& window) {
        window.session().send(&Files::replace,
                              open_project({.example = ExampleChoice{"lanes", 18'000, 0.025}}), {});
        window.settle();
    }

    static QSlider* hold_slider(Window& window) {
        auto* slider = window.find<QWidget>("lambda2")->findChild<QSlider*>();
        slider->setSliderDown(true);
        slider->setSliderPosition(slider->maximum() * 3 / 4);
        window.settle();
        return slider;
    }

    /// The sample stays on show if the training of all rows is cancelled.
    static void leave_sample_on_show(Window& window) {
        hold_slider(window)->setSliderDown(false);
        window.session().send(&Status::cancel);
        window.settle();
    }

private slots:
    static void a_held_slider_shows_a_preview_that_says_so() {
        Window window;
        open_large_data(window);
        window.trigger("table");
        const QAbstractItemModel* table = window.find<QTableView>("Data table")->model();
        const int listed = table->rowCount();
        const auto last_row = [&] {
            QStringList cells;
            for (int column = 0; column < table->columnCount(); ++column)
                cells << table->index(listed - 1, column).data().toString();
            return cells;
        };
        const auto blanks = last_row().count("");
        QSlider* slider = hold_slider(window);
        const QString title = to_qt(window.frame().panes.front().title);
        QVERIFY2(title.contains("preview from") && !title.contains("accuracy"), qPrintable(title));
        QCOMPARE(table->rowCount(), listed);
        QVERIFY2(last_row().count("") > blanks, qPrintable(last_row().join('|')));
        const QLabel* recall = window.find<QLabel>("score remark");
        QVERIFY(!recall->isEnabled());
        slider->setSliderDown(false);
        window.settle();
        QVERIFY(recall->isEnabled());
        QCOMPARE(last_row().count(""), blanks);
        QVERIFY(!to_qt(window.frame().panes.front().title).contains("preview"));
        QVERIFY(window.shows_cold_model());
    }

    static void no_tool_takes_the_sample_for_all_rows() {
        Window window;
        open_large_data(window);
        leave_sample_on_show(window);
        QVERIFY(window.frame().shown->placed->whole);
        const QRect map = window.views().map().map_rect().adjusted(5, 5, -5, -5);
        window.press(Qt::Key_A);
        window.click(&window.views().map(), window.on_map(window.fit()->model().anchors.row(0)),
                     Qt::RightButton);
        QCOMPARE(window.project().pinned_anchors.rows(), 0);
        window.press(Qt::Key_X);
        window.stroke(map.topLeft(), map.bottomRight());
        QVERIFY(window.view().selection.empty());
    }

    static void the_inspector_counts_selected_rows_outside_the_sample() {
        Window window;
        open_large_data(window);

        const std::vector<int>& all = window.frame().shown->placed->ids;
        window.session().send(&ViewState::select, std::vector(all.begin(), all.begin() + 500));
        leave_sample_on_show(window);
        QVERIFY(window.find<QLabel>("sample note")->isVisible());
        QVERIFY(window.find<QLabel>("selection text")->text().startsWith("500 rows"));
    }

    static void what_is_pinned_or_exported_has_all_rows() {
        Window window;
        open_large_data(window);
        leave_sample_on_show(window);
        const Pane shown = window.frame().panes.front();
        QVERIFY(shown.snapshot->placed->whole);
        const Matrix cold = train_project(window.project()).model.basis;
        QVERIFY(same_matrix(settled(shown, window.view()).fit()->model().basis, cold));
        window.trigger("pin");
        const auto pinned = window.frame().pinned;
        QVERIFY(pinned && pinned->fit()->accuracy && same_matrix(pinned->fit()->model().basis, cold));
    }
};

const bool sample_test = registered<SampleTest>();

}  // namespace plml::test

#include "sample_test.moc"
