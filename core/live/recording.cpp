#include "core/live/recording.h"

#include "core/learn/pipeline.h"

#include <algorithm>

namespace plml {

namespace {

/// How many frames like this one a stage may keep.
Index frames_that_fit(const TrainingResult& frame, double bytes) {
    constexpr double most_frames = 160;
    const Model& model = frame.model;
    const Index own_weights = frame.stage == Stage::metrics ? 0 : model.weights->size();
    const std::size_t steps =
        frame.anchors.history.size() + frame.weights.history.size() + frame.metrics.history.size();
    const auto frame_bytes =
        static_cast<double>(sizeof(double) * (own_weights + model.basis.size() + model.anchors.size()) +
                            sizeof(SolverStep) * steps);
    return static_cast<Index>(std::clamp(bytes / frame_bytes, 1.0, most_frames));
}

/// The record of the stage that a frame is in.
const SolverSummary& summary_at_work(const TrainingResult& frame) {
    if (frame.stage == Stage::anchors) return frame.anchors;
    return frame.stage == Stage::weights ? frame.weights : frame.metrics;
}

}  // namespace

Recording record_training(const Project& project, const Control& control, double most_bytes) {
    Recording frames;
    Index stage_begin = 0;
    Index seen = 0;
    Index stride = 1;
    const auto observe = [&](Stage stage, const std::function<TrainingResult()>& current) {
        if (!frames.empty() && frames.back()->stage != stage) {
            stage_begin = std::ssize(frames);
            seen = 0;
            stride = 1;
        }
        if (seen++ % stride != 0) return;
        frames.push_back(std::make_shared<TrainingResult>(current()));
        if (std::ssize(frames) - stage_begin <= frames_that_fit(*frames.back(), most_bytes / 3)) return;
        Index kept = stage_begin;
        for (Index i = stage_begin; i < std::ssize(frames); i += 2) frames[kept++] = frames[i];
        frames.resize(kept);
        stride *= 2;
    };
    Pipeline pipeline(project.data, project.training_rows());
    auto finished = std::make_shared<TrainingResult>(
        pipeline.train({project.settings, project.pinned_anchors, false, observe, control}));
    frames.push_back(std::move(finished));
    return frames;
}

std::string stage_text(const TrainingResult& frame) {
    if (frame.stage == Stage::vote) return "Finished";
    std::string name = frame.stage == Stage::anchors ? "Placing anchors" : "Learning weights";
    if (frame.stage == Stage::metrics) name = "Learning metrics";
    return name + ", step " + std::to_string(summary_at_work(frame).last().iteration);
}

int frame_milliseconds(const TrainingResult& frame) {
    if (frame.stage == Stage::vote) return 2000;
    const int iteration = summary_at_work(frame).last().iteration;
    return iteration == 0 ? 800 : std::max(30, 450 / iteration) + (frame.stage == Stage::weights ? 0 : 60);
}

}  // namespace plml
