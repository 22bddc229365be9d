id: sample
assignments:
  - name: Week 1
    include: [a]
    points: {check: 2, a#typed: 3}
  - name: Exam
    include: [a.md#choice]
    attempt: first
