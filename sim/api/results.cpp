#include "sim/api/results.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/loader/kernel_text.h"
#include "sim/output.h"
#include "sim/report/json_view.h"
#include "sim/report/text_view.h"
#include "sim/report/trace_view.h"
#include "sim/studies/views/html_view.h"
#include "sim/studies/views/rewrite_views.h"

namespace halfwave {

class Result::Contents {
 public:
  virtual ~Contents() = default;

  virtual std::string Sentence() const = 0;
  virtual std::string Text(Detail detail) const = 0;
  virtual std::string Json(JsonOptions options) const = 0;
  virtual std::string Page() const = 0;
  virtual bool ChecksHold() const { return true; }
  virtual void Save(const FileWriter& writer, const std::string& folder) const = 0;
  virtual std::span<const Job> jobs() const = 0;
  virtual const Outcome& TheRun() const { Refuse("only the result of Run has outputs and a trace"); }
};

namespace {

std::string Listing(const Report& report, Result::Detail detail) {
  return detail == Result::Detail::WithListing ? AnnotatedListing(report) : "";
}

class OneKernel final : public Result::Contents {
 public:
  OneKernel(Job job, Outcome outcome) : job_(std::move(job)), outcome_(std::move(outcome)) {}

  std::string Sentence() const override { return Verdict(outcome_.report); }
  std::string Text(Result::Detail detail) const override {
    return ReportText(outcome_.report) + Listing(outcome_.report, detail);
  }
  std::string Json(JsonOptions options) const override { return JsonText(outcome_.report, options); }
  std::string Page() const override { return Html(job_, outcome_.report); }
  std::span<const Job> jobs() const override { return {&job_, 1}; }
  bool ChecksHold() const override { return outcome_.report.ChecksHold(); }
  void Save(const FileWriter& writer, const std::string& folder) const override {
    writer.Save(folder, TheRun().outputs);
  }
  const Outcome& TheRun() const override { return outcome_.report.run ? outcome_ : Contents::TheRun(); }

 private:
  Job job_;
  Outcome outcome_;
};

class SeveralKernels final : public Result::Contents {
 public:
  SeveralKernels(std::vector<Job> jobs, Comparison comparison, std::vector<Outputs> outputs)
      : jobs_(std::move(jobs)), comparison_(std::move(comparison)), outputs_(std::move(outputs)) {}

  std::string Sentence() const override {
    std::string lines = Verdict(comparison_, 0);
    for (size_t i = 1; i < comparison_.differences.size(); ++i) lines += '\n' + Verdict(comparison_, i);
    return lines;
  }
  std::string Text(Result::Detail detail) const override {
    std::string text = ComparisonText(comparison_);
    for (const Report& report : comparison_.kernels) text += Listing(report, detail);
    return text;
  }
  std::string Json(JsonOptions options) const override { return JsonText(comparison_, options); }
  std::string Page() const override { return Html(jobs_, comparison_); }
  std::span<const Job> jobs() const override { return jobs_; }
  bool ChecksHold() const override { return std::ranges::all_of(comparison_.kernels, &Report::ChecksHold); }
  void Save(const FileWriter& writer, const std::string& folder) const override {
    for (size_t i = 0; i < outputs_.size(); ++i)
      writer.Save(fmt::format("{}/{}", folder, i + 1), outputs_[i]);
  }

 private:
  std::vector<Job> jobs_;
  Comparison comparison_;
  std::vector<Outputs> outputs_;
};

class Variants final : public Result::Contents {
 public:
  explicit Variants(WhatIf study) : study_(std::move(study)) {}

  std::string Sentence() const override { return Verdict(study_); }
  std::string Text(Result::Detail /*detail*/) const override { return WhatIfText(study_); }
  std::string Json(JsonOptions /*options*/) const override { return JsonText(study_); }
  std::string Page() const override { return Html(study_); }
  std::span<const Job> jobs() const override { return {&study_.original.job, 1}; }
  void Save(const FileWriter& writer, const std::string& folder) const override {
    std::vector<FileWriter::Text> listings;
    listings.reserve(study_.ranked.size());
    for (const Variant& variant : study_.ranked)
      listings.push_back(
          {fmt::format("{}/{}.s", folder, NameOf(variant.passes)), variant.job.source->text()});
    writer.Save(folder, {}, listings);
  }

 private:
  WhatIf study_;
};

}  // namespace

ResultContents ResultOf(Job job, Outcome outcome) {
  return std::make_shared<OneKernel>(std::move(job), std::move(outcome));
}

ResultContents ResultOf(std::vector<Job> jobs, Comparison comparison, std::vector<Outputs> outputs) {
  return std::make_shared<SeveralKernels>(std::move(jobs), std::move(comparison), std::move(outputs));
}

ResultContents ResultOf(WhatIf study) { return std::make_shared<Variants>(std::move(study)); }

std::string Result::Verdict() const { return contents_->Sentence(); }
std::string Result::Text(Detail detail) const { return contents_->Text(detail); }
std::string Result::Json(Detail detail) const { return contents_->Json({detail == Detail::WithListing}); }
bool Result::ChecksHold() const { return contents_->ChecksHold(); }

std::string Result::Html() const {
  return WithPublicErrors([&] { return contents_->Page(); });
}

std::string Result::Trace() const {
  return WithPublicErrors([&] {
    const Report& report = contents_->TheRun().report;
    if (!report.run.value().timing) Refuse("a trace shows timing, and this run has none");
    return TraceText(report);
  });
}

double Result::Number(std::string_view path) const {
  using Tree = nlohmann::ordered_json;
  std::string pointer = fmt::format("/{}", path);
  std::ranges::replace(pointer, '.', '/');
  try {
    return Tree::parse(Json()).at(Tree::json_pointer(pointer)).get<double>();
  } catch (const Tree::exception&) {
    throw Error(Error::Kind::BadInput, fmt::format("the report has no number '{}'", path));
  }
}

std::span<const std::byte> Result::Output(const std::string& name) const {
  return WithPublicErrors([&] {
    const Outputs& outputs = contents_->TheRun().outputs;
    if (!outputs.contains(name)) Refuse("the run has no buffer or export '{}'", name);
    return std::as_bytes(outputs.at(name).contents.bytes());
  });
}

void Result::Save(const std::string& folder) const {
  WithPublicErrors([&] { contents_->Save(FileWriter(Files()), folder); });
}

std::vector<std::string> Result::Files() const {
  return WithPublicErrors([&] {
    std::vector<std::string> files;
    for (const Job& job : contents_->jobs())
      std::ranges::copy(InputsOf(job.launch), std::back_inserter(files));
    return files;
  });
}

}  // namespace halfwave
