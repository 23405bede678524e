#include "core/storage/project_file.h"

#include "core/evaluate/scores.h"
#include "core/live/live_training.h"
#include "core/project/edits.h"
#include "core/storage/project_json.h"
#include "core/teach/lesson.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include <QDir>
#include <csignal>
#include <thread>

namespace plml::test {

class ProjectFileTest : public QObject {
    Q_OBJECT

    static std::string encoded(const ProjectFile& saved) {
        std::string bytes;
        encode_project(saved, [&](std::string_view part) { bytes += part; });
        return bytes;
    }

    /// What only reading files gives a project: options, groups, a one-hot feature and test rows.
    static Project with_everything_read(Project project, int seed) {
        Dataset data = *project.data;
        for (int row = 0; row < data.size(); ++row) data.groups.push_back(row / 3);
        data.schema.features[0].level = "red";
        data.schema.source_columns = {"f1", "note"};
        data.schema.decimal_comma = true;
        Dataset test = blobs(9, data.dimensions(), 3, seed + 1);
        test.schema = data.schema;
        project.data = std::make_shared<Dataset>(data);
        project.test = std::make_shared<Dataset>(test);
        project.source = {.title = "title",
                          .path = "/data/a.xlsx",
                          .options = {{';', ',', true, 2, "utf-16", "Train"},
                                      {"kind", {"a", "b"}, {"c"}, {"d"}, seed % 2 == 0, seed % 2 == 1, "e"}},
                          .test_path = "/data/b.xlsx",
                          .test_sheet = "Test",
                          .notes = {"A note."},
                          .warnings = {"A warning."}};
        return project;
    }

    static ProjectFile varied_project(int seed) {
        Random random = random_for(seed);
        Dataset data = blobs(30 + random.below(30), 2 + random.below(4), 3, seed);
        data.values(2, 1) = std::nan("");
        data.schema.classes[0] = "=\"ü\"\n<b>";
        Project project = with_holdout(project_of(data, "blobs"), 0.1 * random.below(4));
        project.settings = {
            .method = all_methods.at(random.below(4)),
            .scale = std::array{Scaling::standard, Scaling::uniform, Scaling::unit, Scaling::none}.at(
                random.below(4)),
            .pca = 2.0 * random.below(2),
            .anchors = 1 + random.below(6),
            .lambda2 = random.uniform(),
            .k = 1 + random.below(4)};
        if (seed % 2 == 0)
            project = with_anchor_pinned(with_points_added(project, data.values.bottomRows(2) * 1.1, 1), 0,
                                         data.values.row(0));
        if (seed % 3 == 1) project = with_everything_read(with_holdout(project, 0), seed);
        const ViewState view{.three_d = seed % 3 == 0,
                             .layers = {Layer::points, Layer::held_out, Layer::errors, Layer::anchors,
                                        Layer::weights, Layer::ellipses, Layer::regions},
                             .ellipse_place = EllipsePlace::grid,
                             .anchor = 2,
                             .hidden_classes = {1},
                             .area = Area{-1, random.uniform(), 3, 4},
                             .camera = Camera{{1, 2, 3}, {}, {0, 0, 1}},
                             .probe = {0.1, random.normal()},
                             .warp = 0.5,
                             .selection = {3, -1}};
        return {project, view,
                seed % 5 == 0 ? nullptr : std::make_shared<TrainingResult>(train_project(project))};
    }

private slots:
    static void drawing_an_example_again_keeps_a_test_file_and_makes_a_split_of_the_right_size() {
        Project project = example("lanes");
        project.test = std::make_shared<Dataset>(project.test->subset({0, 1, 2}));
        project.source.test_path = "test.csv";
        QVERIFY(with_example(project, {"lanes", 40, 0.1}).test == project.test);
        project.source.example = {"lanes", 40, 0.1};
        const Project reseeded = with_settings(project, {.seed = 2});
        QVERIFY(reseeded.test == project.test && reseeded.data->size() == 40 &&
                reseeded.held_out->size() == 40);
    }

    static void a_project_comes_back_whole() {
        for (int seed = 0; seed < 40; ++seed) {
            const ProjectFile saved = varied_project(seed);
            const ProjectFile again = decode_project(encoded(saved));
            QVERIFY(encoded(again) == encoded(saved));
            QVERIFY(again.view == saved.view && again.project.settings == saved.project.settings &&
                    again.project.source == saved.project.source);
            QVERIFY(*again.project.held_out == *saved.project.held_out &&
                    again.project.data->schema == saved.project.data->schema);
            QCOMPARE(again.project.data->groups, saved.project.data->groups);
            QVERIFY(!saved.project.test ||
                    same_matrix(again.project.test->values, saved.project.test->values));
            QCOMPARE(again.training != nullptr, saved.training != nullptr);
            if (!saved.training) continue;
            QCOMPARE(predict_dataset(Classifier(again.training->model), *again.project.data),
                     predict_dataset(Classifier(saved.training->model), *saved.project.data));
            QVERIFY(same_matrix(train_project(again.project).model.basis, saved.training->model.basis));
        }
    }

    static void a_reopened_project_shows_the_triplets_that_it_was_trained_on() {
        for (const int passes : {1, 2, 3}) {
            Project project = example("lanes");
            project.settings.passes = passes;
            const Snapshot trained = trained_snapshot(project);
            const ProjectFile saved = decode_project(encoded({project, {}, trained.fit()->training}));
            const auto impostors = [](const Snapshot& snapshot) {
                std::vector<int> points;
                for (Index row = 0; row < snapshot.placed->training_rows; ++row) {
                    const auto found =
                        triplets_of_row(*snapshot.fit(), *snapshot.placed, row).value_or(PointTriplets());
                    for (const auto& impostor : found.impostors) points.push_back(impostor.point);
                }
                return points;
            };
            std::vector<int> shown;
            LiveTraining().run({saved.project, saved.training}, {}, {}, [&](const auto& snapshot) {
                shown = impostors(*snapshot);
                QVERIFY(shown.empty() || shown == impostors(trained));
            });
            QVERIFY(!shown.empty());
        }
    }

    static void any_cut_or_changed_byte_is_refused() {
        const std::string bytes = encoded(varied_project(1));
        for (std::size_t at = 0; at < bytes.size(); at += at < 40 ? 1 : 37) {
            std::string changed = bytes;
            changed[at] ^= 0x10;
            QVERIFY(!refusal_of([&] { decode_project(changed); }).isEmpty());
            QVERIFY(!refusal_of([&] { decode_project(bytes.substr(0, at)); }).isEmpty());
        }
    }

    static void the_warnings_of_format_1_go_with_their_file_and_lose_their_flags() {
        Project project = varied_project(1).project;
        project.source.warnings = {"Of the data (--label).", "In the test file: Of the test rows."};
        project.source.test_warnings = project.source.anchor_warnings = {};
        std::string bytes = encoded({project});
        bytes[8] = 1;
        const auto checksum = static_cast<std::uint32_t>(
            crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size() - 4));
        std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
        const Source source = decode_project(bytes).project.source;
        QVERIFY(source.warnings == Warnings{Message("Of the data.", {"label"})} &&
                source.test_warnings == Warnings{"Of the test rows."});
        QVERIFY(Json(source).get<Source>() == source);
    }

    static void a_newer_file_is_named_as_such() {
        std::string bytes = encoded(varied_project(1));
        bytes[8] = project_format_version + 1;
        QVERIFY(refusal_of([&] { decode_project(bytes); }).contains("newer"));
    }

    static void the_version_1_file_still_opens() {
        const ProjectFile saved = decode_project(read_file(data_path("version-1.plml")));
        QVERIFY(saved.training);
        QCOMPARE(saved.project.data->schema.classes,
                 (std::vector<std::string>{"setosa", "versicolor", "virginica"}));
        QCOMPARE(saved.project.settings.anchors, 5);
        QCOMPARE(saved.project.training_rows().size(), 111);
        std::string predictions = "row,predicted\n";
        int row = 0;
        for (const int label : predict_dataset(Classifier(saved.training->model), *saved.project.data)) {
            predictions += std::to_string(++row) + "," + saved.project.data->schema.classes[label] + "\n";
        }
        QCOMPARE(predictions, read_file(data_path("version-1-predictions.csv")));
    }

    static void the_version_1_lesson_still_opens_with_all_that_its_scene_holds() {
        const Lesson lesson = decode_lesson(read_file(data_path("version-1.lesson")));
        const LessonStep& step = lesson.steps.at(0);
        QVERIFY(lesson.title == "T <&>" && step.text == "Look." && step.action == "Drag." &&
                step.tool == "probe" && step.controls == std::vector<std::string>{"lambda2"} &&
                step.timeline == Stage::weights);
        ProjectFile expected = varied_project(4);
        // That format left categories out unless they were asked for.
        expected.project.source.options.columns.use_categories = false;
        const Project& project = step.scene.project;
        QVERIFY(step.scene.training && step.scene.view == expected.view &&
                project.source == expected.project.source && project.settings == expected.project.settings);
        QVERIFY(project.data->schema == expected.project.data->schema &&
                project.data->groups == expected.project.data->groups &&
                project.data->row_numbers == expected.project.data->row_numbers);
        QVERIFY(project.test->values.isApprox(expected.project.test->values) &&
                project.pinned_anchors.isApprox(expected.project.pinned_anchors));
    }

    static void a_failed_save_leaves_the_old_file_and_nothing_else() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("work.plml").toStdString();
        write_file(path, "old");
        int pieces = 0;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 save_project(varied_project(1), path, {[&] { return ++pieces > 6; }}));
        QCOMPARE(read_file(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"work.plml"});
    }

    static void a_kill_during_a_save_leaves_one_of_the_two_versions_whole() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("work.plml").toStdString();
        const std::array<ProjectFile, 2> versions{ProjectFile{project_of(blobs(5000, 8, 2, 1), "old")},
                                                  ProjectFile{project_of(blobs(9000, 8, 3, 2), "new")}};
        save_project(versions[0], path);
        Random random = random_for(1);
        // On a slow disk it may take more rounds, and longer ones, until a save has got through.
        bool replaced = false;
        for (int round = 0; round < 100 || !replaced; ++round) {
            const pid_t saver = fork();
            QVERIFY(saver >= 0);
            // The child does nothing but save, so every kill lands in a save.
            if (saver == 0) {
                for (std::size_t turn = 1;; ++turn) save_project(versions.at(turn % 2), path);
            }
            std::this_thread::sleep_for(
                std::chrono::microseconds(random.below(round < 100 ? 20'000 : 1'000'000)));
            kill(saver, SIGKILL);
            waitpid(saver, nullptr, 0);
            const Project found = load_project(path).project;
            replaced = replaced || found.source.title == "new";
            QVERIFY(same_matrix(found.data->values,
                                versions.at(found.source.title == "new").project.data->values));
        }
    }

    static void a_lesson_comes_back_whole() {
        const Lesson lesson{"T <&>",
                            {{"Look.", "Drag.", varied_project(2), "probe", {"lambda2"}, Stage::weights},
                             {"More.", "", varied_project(3)}}};
        const Lesson again = decode_lesson(encode_lesson(lesson));
        QCOMPARE(encode_lesson(again), encode_lesson(lesson));
        QVERIFY(again.steps[0].timeline == Stage::weights &&
                again.steps[0].scene.view == lesson.steps[0].scene.view);
        QVERIFY(refusal_of([] {
                    decode_lesson(
                        R"({"plml_lesson": 1, "title": "t", "steps": [{"text": "", "settings": {"k": 0}}]})");
                }).contains("Step 1"));
        QVERIFY(refusal_of([] { decode_lesson(R"({"plml_lesson": 4})"); }).contains("newer"));
    }

    static void edits_leave_other_rows_on_their_side_of_the_split() {
        const Project before = with_holdout(project_of(blobs(60, 2, 2, 1), "blobs"), 0.3);
        const Project after = with_points_added(without_rows(before, {0, 5, 6}), Matrix{{9, 9}}, 0);
        for (int row = 0; row < after.data->size(); ++row) {
            const int number = after.data->row_numbers[row];
            QCOMPARE((*after.held_out)[row], number > 0 && (*before.held_out)[number - 1]);
        }
        QVERIFY(!with_holdout(after, 0.95).held_out->back());
    }
};

const bool project_file_test = registered<ProjectFileTest>();

}  // namespace plml::test

#include "project_file_test.moc"
