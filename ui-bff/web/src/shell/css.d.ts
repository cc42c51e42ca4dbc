import 'react';

declare module 'react' {
  interface CSSProperties {
    /** The least width of a column in `.columns`. */
    '--column'?: string;
    /** How much of its colour a cell of the heat map has. */
    '--strength'?: string;
  }
}
