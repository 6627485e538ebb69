#pragma once

// Numbers, tables and paragraphs as the text views print them.

#include <string>
#include <vector>

#include "sim/report/report.h"

namespace halfwave {

// Whole from 100 up, with commas; three digits below.
std::string Amount(double value);
std::string Percent(double share);
std::string Duration(double seconds);
std::string FigureText(const Figure& figure);

// File names without their folders, unless that makes two alike.
std::vector<std::string> ShortNames(const std::vector<const Report*>& reports);

// `lead`, then `text` wrapped to the width of a terminal and indented under itself.
std::string Paragraph(std::string_view lead, std::string_view text);

class Table {
 public:
  // One letter a column: l to align left, r to align right, - to leave it out.
  explicit Table(std::string alignments) : alignments_(std::move(alignments)) {}

  void Add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  std::string Text(std::string_view indent = "  ") const;

 private:
  std::string alignments_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace halfwave
