// Files that release 3 saved. Its answers have the format of release 2.
#include "core/evaluate/comparison.h"
#include "core/live/snapshot.h"
#include "core/project/analysis.h"
#include "core/storage/files.h"
#include "core/storage/project_file.h"
#include "core/teach/lesson.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class Release3Test : public QObject {
    Q_OBJECT

private slots:
    static void a_project_of_format_3_opens_whole() {
        QCOMPARE(read_file(data_path("version-3.plml"))[8], 3);
        const ProjectFile saved = load_project(data_path("version-3.plml"));
        const Project& project = saved.project;
        QCOMPARE(project.data->id_text(2), "P0002, Person 2");
        QVERIFY(project.settings.rank == 4 && project.settings.scale == Scaling::automatic &&
                project.settings.vote == Vote::soft);
        QVERIFY(saved.view.point_size == 0.75 && saved.view.point_opacity == 0.25 &&
                saved.embedding.cols() == 2);

        const Model& model = saved.training->model;
        const ModelSpace& space = model.training_set->space;
        QCOMPARE(space.bent_columns(project.data->schema), std::vector<std::string>{"cost"});
        QCOMPARE(model.choices.k, 13);
        QVERIFY(make_fit(saved.training, place_rows(project, space), true)->accuracy == 27.0 / 30);

        QVERIFY(saved.runs.size() == 1 && is_run_of(saved.runs[0], project) && saved.runs[0].details);
        std::map<std::string_view, long> right;
        for (const auto* outcome : saved.runs[0].details->outcomes())
            right[outcome->name] = std::lround(120 * outcome->confusion.accuracy());
        const decltype(right) expected{{"euclidean", 112}, {"global", 110}, {"clustered", 111},
                                       {"plml", 111},      {"forest", 112}, {"logistic", 113},
                                       {"majority", 108}};
        QVERIFY(right == expected);
    }

    static void a_lesson_of_format_3_opens_whole() {
        const Lesson lesson = load_lesson(data_path("version-3.lesson"));
        QVERIFY(lesson.title == "Two goals" && lesson.steps.size() == 2);
        const Goal strict = lesson.steps[0].goal.value_or(Goal());
        const Goal open = lesson.steps[1].goal.value_or(Goal());
        QVERIFY(strict.accuracy == 80 && !strict.any_method && open.accuracy == 90 && open.any_method);
        QCOMPARE(lesson.steps[1].controls, std::vector<std::string>{"rank"});
        const ProjectFile& scene = lesson.steps[1].scene;
        QVERIFY(scene.project.data->size() == 60 && scene.view.point_size == 1);
    }
};

const bool release_3_test = registered<Release3Test>();

}  // namespace plml::test

#include "release_3_test.moc"
