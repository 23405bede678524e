#include "core/storage/project_file.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/files/import_dialog.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QImageReader>
#include <QSettings>
#include <QStandardPaths>
#include <QTableView>
#include <QThread>
#include <QXmlStreamReader>

namespace plml::test {

class FilesTest : public QObject {
    Q_OBJECT

    static void paint_a_point(Window& window) {
        window.press(Qt::Key_N);
        window.click(&window.views().map(), window.views().map().map_rect().center());
    }

private slots:
    /// A window that an earlier test left unsaved counts as crashed.
    static void init() {
        for (const QString& old : Recovery::orphans()) QFile::remove(old);
    }

    static void a_dropped_file_opens_and_a_bad_one_leaves_it_open() {
        Window window;
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(to_qt(data_path("inputs/windows-1252.csv")))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &drop);
        window.settle();
        QCOMPARE(window.map_geometry().projection().axes()[0].name, "länge (µm)");
        QVERIFY(window.notices().text().contains("Took 'class' as the label"));
        const auto fit = window.fit();
        for (const auto& [name, cause] : {std::pair{"picture.csv", "PNG"},
                                          {"one-class.csv", "two classes"},
                                          {"absent.csv", "Cannot be read"}}) {
            window.open_file(data_path("inputs/") + name);
            QVERIFY2(window.notices().text().contains(cause) && window.fit() == fit, name);
        }
    }

    static void one_click_cures_a_doubt_and_undo_takes_it_back() {
        Window window;
        window.open_file(data_path("more-inputs/wild-value.csv"));
        QTest::mouseClick(window.notices().findChildren<QPushButton*>().back(), Qt::LeftButton);
        window.settle();
        QVERIFY(window.project().data->values(3, 0) == -999 && window.shows_cold_model());
        window.trigger("undo");
        QVERIFY(std::isnan(window.project().data->values(3, 0)));
    }

    static void vectors_and_their_labels_are_dropped_together_in_any_order_and_reload() {
        Window window;
        window.open_file(data_path("ml-inputs/vectors.tsv"));
        QCOMPARE(window.notices().findChildren<QPushButton*>().front()->text(), "Open a File of Labels…");
        for (const auto& [first, second] : {std::pair{"metadata.tsv", "vectors.tsv"}, {"X.npy", "y.npy"}}) {
            QMimeData mime;
            for (const char* name : {first, second})
                mime.setUrls(mime.urls() << QUrl::fromLocalFile(to_qt(data_path("ml-inputs/") + name)));
            window.files().open_mime(mime);
            window.settle();
            const auto data = window.project().data;
            QCOMPARE(size_text(*data), "36 rows, 12 columns and 3 classes");
            window.session().send(&Files::reload);
            window.settle();
            QVERIFY(window.project().data != data && window.project().data->labels == data->labels);
            window.session().send(&Document::mark_saved, window.project(), {});
        }
    }

    static void the_label_is_a_drop_down() {
        Window window;
        auto* box = window.find<QComboBox>("label column");
        QVERIFY(!box->isVisible());
        window.open_file(data_path("more-inputs/known-target.csv"));
        QVERIFY(box->isVisible() && box->currentText() == "Survived");
        QTest::keyClick(box, Qt::Key_Down);
        window.settle();
        QVERIFY(box->currentText() == "Embarked" && window.project().data->schema.label == "Embarked");
        QVERIFY(window.shows_cold_model());
    }

    static void a_pasted_table_opens_and_its_roles_can_be_changed() {
        Window window;
        QApplication::clipboard()->setText(
            "a\tb\tsite\tkind\n" +
            QString("1,5\t2\tn\tx\n2,5\t7\ts\ty\n0,5\t\ts\tx\n4\t1\tn\ty\n").repeated(3));
        window.trigger("paste");
        QCOMPARE(window.project().data->schema.label, "kind");
        window.trigger("import");
        auto* dialog = window.findChild<ImportDialog*>();
        const auto wait = [&] { Window::wait_until([&] { return dialog->up_to_date(); }); };
        wait();
        QVERIFY(window.find<QLabel>("import summary")->text().contains("x (6) and y (6)"));
        QSet<const QWidget*> reached;
        for (int press = 0; press < 20; ++press) {
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Tab);
            reached << dialog->focusWidget();
        }
        for (const QWidget* button : dialog->findChild<QDialogButtonBox*>()->buttons())
            QVERIFY(reached.contains(button));
        QVERIFY(reached.contains(window.find<QComboBox>("Use of site")));
        QTest::keyClick(window.find<QComboBox>("Use of site"), Qt::Key_End);
        wait();
        window.find<QCheckBox>("Drop rows with missing cells, instead of filling them")->click();
        wait();
        dialog->accept();
        window.settle();
        QVERIFY(window.project().data->schema.label == "site" && window.project().data->size() == 9);
    }

    static void a_test_file_is_named_and_takes_its_warnings_when_it_goes() {
        Window window;
        window.open_file(sample_path("iris.csv"));
        window.files().open_test_file(sample_path("iris.csv"));
        window.settle();
        window.settle();
        QVERIFY(window.find<QLabel>("test file")->text().endsWith("iris.csv") &&
                !window.project().source.all_warnings().empty());
        window.click("Stop using the test file");
        QVERIFY(!window.project().test && window.project().holdout == usual_holdout &&
                window.project().source.all_warnings().empty());
    }

    static void reading_again_warns_that_edits_will_go() {
        Window window;
        window.open_file(sample_path("iris.csv"));
        window.change_view([](ViewState& view) { view.selection = {3}; });
        window.trigger("delete");
        window.trigger("import");
        QVERIFY(window.find<QLabel>("import caution")->isVisible());
    }

    static void a_saved_project_opens_to_the_same_picture_without_training() {
        const Sandbox sandbox;
        Window window("fan");
        paint_a_point(window);
        window.press(Qt::Key_V);
        window.click("layer weights");
        window.change_view([](ViewState& view) { view.layers.set(Layer::graph, true); });
        window.views().zoom(1.5);
        window.settle();
        const QImage picture = window.figure({700, 500});
        QVERIFY(window.save_to(sandbox.path("work.plml")) && !window.isWindowModified());
        window.trigger("example moons");
        window.open_file(sandbox.path("work.plml").toStdString());
        QVERIFY(same_matrix(window.fit()->model().basis,
                            load_project(to_path(sandbox.path("work.plml"))).training->model.basis));
        QCOMPARE(differing_pixels(window.figure({700, 500}), picture), 0);
        QCOMPARE(QSettings().value("recent").toStringList().value(0), sandbox.path("work.plml"));
        QVERIFY(!window.frame().modified);
        window.session().send(
            &Files::load, {.path = sandbox.path("work.plml").toStdString(), .settings = {{"k", "5"}}}, {});
        window.settle();
        QVERIFY(window.project().settings.k == 5 && window.frame().modified);
    }

    static void unsaved_work_is_asked_about_and_a_failed_save_is_reported() {
        Window window;
        paint_a_point(window);
        window.answer_next(QMessageBox::Cancel);
        window.trigger("example rings");
        window.answer_next(QMessageBox::Cancel);
        QVERIFY(!window.close() && window.questions == 2 && window.project().data->size() == 301);
        QVERIFY(!window.save_to("/no/such/folder/work.plml"));
        QVERIFY(window.notices().text().contains("Cannot write") && window.frame().modified);
        window.answer_next(QMessageBox::Discard);
        QVERIFY(window.close() && Recovery::orphans().empty());
    }

    static void saving_at_closing_ends_before_the_window_goes() {
        const Sandbox sandbox;
        Window window;
        QVERIFY(window.save_to(sandbox.path("work.plml")));
        paint_a_point(window);
        window.answer_next(QMessageBox::Save);
        QVERIFY(!window.close());
        Window::wait_until([&] { return window.isHidden(); });
        QCOMPARE(load_project(to_path(sandbox.path("work.plml"))).project.data->size(), 301);
        QVERIFY(window.questions == 1 && Recovery::orphans().empty());
    }

    static void work_is_recovered_after_a_crash() {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                          "/recovery");
        {
            // Destroyed without closing, as in a crash.
            Window crashing;
            paint_a_point(crashing);
            Window::wait_until([&] { return !folder.entryList({"*.plml"}).empty(); });
            QVERIFY(Recovery::orphans().empty());
        }
        Window window("moons");
        window.files().offer_recovery();
        QVERIFY(window.notices().text().contains("unsaved work"));
        window.click(window.notices().findChild<QPushButton*>(), {5, 5});
        Window::wait_until([&] { return window.project().data->size() == 301; });
        QVERIFY(window.frame().modified);
    }

    static void answers_are_recovered_after_a_crash() {
        {
            Window crashing;
            crashing.session().send(&LessonPlayer::jump, "neighbours", 4);
            crashing.session().send(&LessonPlayer::choose, 1);
            QVERIFY(crashing.command("lesson neighbours")->text().endsWith("1 of 2"));
            for (Recovery* recovery : crashing.teaching().recoveries()) recovery->write_now();
        }
        Window window;
        QVERIFY(!window.command("save answers")->isEnabled());
        window.files().offer_recovery();
        window.click(window.notices().findChild<QPushButton*>(), {5, 5});
        Window::wait_until([&] { return window.frame().lesson.answers_unsaved; });
        QCOMPARE(window.frame().lesson.answers->at("Nearest neighbours", 4).choice, 1);
        window.answer_next(QMessageBox::Discard);
        QVERIFY(window.close() && Recovery::orphans().empty());
    }

    static void a_lesson_in_the_making_is_recovered_after_a_crash() {
        {
            Window crashing;
            crashing.trigger("make lesson");
            crashing.click("Add This Scene");
            QTest::keyClicks(crashing.find<QPlainTextEdit>("caption"), "Look");
            for (Recovery* recovery : crashing.teaching().recoveries()) recovery->write_now();
        }
        Window window;
        window.files().offer_recovery();
        window.click(window.notices().findChild<QPushButton*>(), {5, 5});
        Window::wait_until([&] { return window.findChild<LessonEditor*>() != nullptr; });
        QCOMPARE(window.find<QPlainTextEdit>("caption")->toPlainText(), "Look");
        window.answer_next(QMessageBox::Discard);
        QVERIFY(window.close() && window.questions == 1 && Recovery::orphans().empty());
    }

    static void the_table_and_the_map_share_a_selection() {
        Window window;
        window.open_file(data_path("inputs/labels-like-markup.csv"));
        window.trigger("table");
        auto* table = window.find<QTableView>("Data table");
        window.click(table->viewport(), table->visualRect(table->model()->index(2, 0)).center());
        QCOMPARE(window.view().selection, std::vector{3});
        QCOMPARE(table->model()->index(2, 2).data().toString(), "=1+1");
        window.change_view([](ViewState& view) { view.selection = {30}; });
        QCOMPARE(table->selectionModel()->selectedRows().value(0).row(), 29);
        QVERIFY(!plain_tooltip("<b>elm</b>").contains("<b>"));
    }

    static void figures_need_no_display_and_keep_labels_as_text() {
        const Sandbox sandbox;
        const Outcome done = sandbox.run(
            "unset DISPLAY QT_QPA_PLATFORM; for f in a.png a.svg a.pdf; do plml-explorer "
            "$DATA/inputs/labels-like-markup.csv --size 640x400 --figure $f || exit; done; "
            "plml-explorer --lesson 3d --figure lesson.pdf && "
            "plml-explorer --example slabs --screenshot no-gl.png && plml-explorer --size 400x300 "
            "--max-iterations 3 --animation a.gif");
        QVERIFY2(done.code == 0, qPrintable(done.errors));
        QCOMPARE(QImage(sandbox.path("a.png")).size(), QSize(640, 400));
        QVERIFY(QImageReader(sandbox.path("a.gif")).imageCount() > 5);
        QVERIFY(read_file(sandbox.path("a.pdf").toStdString()).starts_with("%PDF"));
        QXmlStreamReader svg(QByteArray::fromStdString(read_file(sandbox.path("a.svg").toStdString())));
        QStringList texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters) texts << svg.text().toString();
        }
        QVERIFY(!svg.hasError() && texts.contains("<b>elm</b>") && texts.contains("length"));
    }

    static void the_explorer_refuses_bad_flags_without_a_dialog() {
        const Sandbox sandbox;
        for (const auto& [flags, cause] :
             {std::pair{"$DATA/inputs/empty.csv --screenshot a.png", "empty"},
              {"--layers lines --screenshot a.png", "no layer 'lines'"},
              {"--figure a.bmp", ".svg"},
              {"--lesson neighbours --k 3 --figure a.png", "its own data and settings"},
              {"--view 3d --screenshot a.png", "three dimensions"},
              {"--screenshot no/a.png", "Cannot write"}}) {
            const Outcome done = sandbox.run(QString("plml-explorer ") + flags);
            QVERIFY2(done.code == 2 && done.errors.contains(cause) && sandbox.files().empty(),
                     qPrintable(done.errors));
        }
        QCOMPARE(
            sandbox.run("plml-explorer $IRIS --view 3d --size 1100x700 --theme dark --screenshot a.png").code,
            0);
        QCOMPARE(QImage(sandbox.path("a.png")).size(), QSize(1100, 700));
    }
};

const bool files_test = registered<FilesTest>();

}  // namespace plml::test

#include "files_test.moc"
