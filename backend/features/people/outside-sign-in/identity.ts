import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { ProviderId } from './provider.js';

/** An account at an outside provider that signs in as a member. */
@Entity('outside_identities')
export class OutsideIdentity {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') user_id!: number;
  @Column('text') provider!: ProviderId;
  @Column('text') issuer!: string;
  @Column('text') subject!: string;
  @Column('text') name!: string;
  /** As of the last sign-in. It is fetched only when the member asks for it. */
  @Column('text', { nullable: true }) picture_url!: string | null;
  @Column('timestamptz') created_at!: Date;
}
