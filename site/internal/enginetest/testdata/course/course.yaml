id: study
