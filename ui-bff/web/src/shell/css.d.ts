import 'react';

declare module 'react' {
  interface CSSProperties {
    /** The least width of a column in `.columns`. */
    '--column'?: string;
  }
}
