#pragma once

#include "mapstage/registry.hpp"

namespace mapstage::test {

/// The pipeline turns a stray exception into a GenerationError. This tells the two apart.
class Watched final : public Stage {
 public:
  Watched(Declaration& declaration, const StageType& type)
      : Stage(declaration), stage_(type.make(declaration)) {}

  void run(Run& run) const override {
    try {
      stage_->run(run);
    } catch (const GenerationError&) {
      throw;
    } catch (const std::exception& error) {
      run.fail(std::string("it threw ") + error.what());
    }
  }

 private:
  std::unique_ptr<Stage> stage_;
};

}  // namespace mapstage::test
