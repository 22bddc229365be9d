// The shapes of site/internal/pages/outline.go.

export interface Task {
  /** The block's key: its page's id, "#", and its own. */
  id: string;
  sort: "check" | "reflection" | "exercise";
  fingerprint: string;
  prompt: string;
  options?: Record<string, string>;
}

export interface Outline {
  id: string;
  /** 0 for a page that is no lesson. */
  number: number;
  title: string;
  tasks: Task[];
  anchors?: string[];
}
